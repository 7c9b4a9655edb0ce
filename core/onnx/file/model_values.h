/// What can be known of a model's values without running it: their types, shapes, constants, makers and readers.
#pragma once

#include "core/onnx/file/model_file.h"
#include "core/onnx/file/onnx_tensor.h"

#include <map>

namespace layerbench {

class OnnxValues
{
public:
    struct Reader
    {
        const onnx::NodeProto* node = nullptr;
        int operand = 0;
    };

    struct Value
    {
        int type = onnx::TensorProto::UNDEFINED;
        std::optional<Shape> shape; ///< with -1 for a size that is unknown
        const onnx::NodeProto* maker = nullptr;
        const onnx::TensorProto* stored = nullptr;
        std::vector<Reader> readers;
    };

    /// Gives the model's inputs the tensors' shapes, puts its functions in place of their calls, and infers the rest.
    /// The file must outlive this.
    OnnxValues(OnnxFile& file, const std::map<std::string, OnnxTensor>& inputs);

    /// Of any graph in the model. Nothing is known of a name that is not there.
    const Value& operator[](const std::string& name) const;
    const Value& operand(const onnx::NodeProto& node, int number) const;
    /// Empty unless the value is a constant of real numbers, and is no large weight.
    std::vector<double> constant(const Value& value) const;

private:
    void add(const onnx::GraphProto& graph);

    std::string m_folder;
    std::map<std::string, Value> m_values;
    Value m_unknown;
};

} // namespace layerbench
