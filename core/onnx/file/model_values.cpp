#include "core/onnx/file/model_values.h"

#include "core/onnx/file/element_type.h"
#include "core/onnx/file/model_parts.h"

#include <onnx/inliner/inliner.h>
#include <onnx/shape_inference/implementation.h>

namespace layerbench {
namespace {

void inferModelValues(onnx::ModelProto& model, const std::map<std::string, OnnxTensor>& inputs)
{
    for (onnx::ValueInfoProto& input : *model.mutable_graph()->mutable_input()) {
        const auto tensor = inputs.find(input.name());
        if (tensor == inputs.end() || !input.type().has_tensor_type())
            continue;
        onnx::TensorShapeProto& shape = *input.mutable_type()->mutable_tensor_type()->mutable_shape();
        shape.clear_dim();
        for (const Index size : tensor->second.shape)
            shape.add_dim()->set_dim_value(size);
    }
    try {
        if (!model.functions().empty())
            onnx::inliner::InlineLocalFunctions(model);
        onnx::shape_inference::InferShapes(model);
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the runtime judges whether a model is valid
    }
}

} // namespace

OnnxValues::OnnxValues(OnnxFile& file, const std::map<std::string, OnnxTensor>& inputs) : m_folder(file.folder)
{
    inferModelValues(file.model, inputs);
    for (const onnx::GraphProto* graph : graphsWithin(file.model.graph()))
        add(*graph);
    m_values.erase(""); // which stands for an operand that is left out
}

void OnnxValues::add(const onnx::GraphProto& graph)
{
    for (const auto* described : {&graph.input(), &graph.value_info(), &graph.output()}) {
        for (const onnx::ValueInfoProto& info : *described) {
            Value& value = m_values[info.name()];
            const onnx::TypeProto::Tensor& type = info.type().tensor_type();
            value.type = type.elem_type();
            if (type.has_shape())
                value.shape.emplace();
            for (const onnx::TensorShapeProto::Dimension& size : type.shape().dim())
                value.shape->push_back(size.has_dim_value() ? size.dim_value() : -1);
        }
    }
    const auto store = [&](const std::string& name, const onnx::TensorProto& tensor) {
        Value& value = m_values[name];
        value.type = tensor.data_type();
        value.shape.emplace(tensor.dims().begin(), tensor.dims().end());
        value.stored = &tensor;
    };
    for (const onnx::TensorProto& initializer : graph.initializer())
        store(initializer.name(), initializer);
    for (const onnx::NodeProto& node : graph.node()) {
        for (int i = 0; i < node.input_size(); ++i)
            m_values[node.input(i)].readers.push_back({&node, i});
        for (const std::string& output : node.output()) {
            m_values[output].maker = &node;
            if (const onnx::AttributeProto* value = nodeAttribute(node, "value"); value && node.op_type() == "Constant")
                store(output, value->t());
        }
    }
}

const OnnxValues::Value& OnnxValues::operator[](const std::string& name) const
{
    const auto found = m_values.find(name);
    return found == m_values.end() ? m_unknown : found->second;
}

const OnnxValues::Value& OnnxValues::operand(const onnx::NodeProto& node, int number) const
{
    return number < node.input_size() ? (*this)[node.input(number)] : m_unknown;
}

std::vector<double> OnnxValues::constant(const Value& value) const
{
    constexpr Index mostElements = 4096;
    if (value.stored) {
        const OnnxElementType* type = findOnnxElementType(value.stored->data_type());
        const Shape shape(value.stored->dims().begin(), value.stored->dims().end());
        const bool isRead = type && type->valueOf && checkedElementCount(shape, value.stored->name()) <= mostElements;
        return isRead ? onnxTensorOf(*value.stored, m_folder).numbers() : std::vector<double>();
    }
    if (!value.maker || value.maker->op_type() != "Constant" || value.maker->attribute().empty())
        return {};
    const onnx::AttributeProto& attribute = value.maker->attribute(0);
    if (attribute.has_f() || attribute.has_i())
        return {attribute.has_f() ? attribute.f() : static_cast<double>(attribute.i())};
    if (!attribute.floats().empty())
        return {attribute.floats().begin(), attribute.floats().end()};
    return {attribute.ints().begin(), attribute.ints().end()};
}

} // namespace layerbench
