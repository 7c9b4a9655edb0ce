/// What a model asks of its caller: its inputs, and the sizes that it leaves open.
#pragma once

#include "core/onnx/file/onnx_tensor.h"
#include "core/protocol/onnx_case.h"

namespace layerbench {

bool namesBatch(const std::string& size);

/// These throw InputError, which names the input and the cause.
class OnnxModelInputs
{
public:
    /// A fixed size, or else a name.
    struct Axis
    {
        Index size = 0;
        std::string name;
    };

    struct Input
    {
        std::string name;
        int type = onnx::TensorProto::UNDEFINED; ///< of the elements; undefined for what holds no dense tensor
        std::optional<std::vector<Axis>> axes;   ///< nothing for an unknown rank
        bool isSequence = false;
        bool hasDefault = false; ///< an initializer of its name, which only a file replaces

        std::string description() const;
    };

    /// Reads the files, which are .npy files by the input's name.
    OnnxModelInputs(const onnx::GraphProto& graph, const Properties& inputFiles);

    /// Those that need a value.
    std::vector<OnnxInput> described() const;
    std::vector<OpenSize> openSizes() const;

    /// The tensors of the files, and the others with their type and shape but no data yet.
    std::map<std::string, OnnxTensor> tensors(const std::map<std::string, Index>& sizes) &&;

private:
    void readFile(const std::string& name, const std::string& path);
    Shape shapeOf(const Input& input) const;

    std::vector<Input> m_inputs;
    std::map<std::string, OnnxTensor> m_given;
    std::map<std::string, Index> m_settled; ///< by the files
};

} // namespace layerbench
