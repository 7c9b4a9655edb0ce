#include "core/onnx/reading/operators/values.h"

#include "core/protocol/failure.h"

namespace layerbench::onnx_reading {
namespace {

void storeConstant(const std::string& name, const Value& value, onnx::TensorProto& stored)
{
    stored.set_name(name);
    stored.set_data_type(value.type);
    if (!value.constant) { // CastLike reads only its type
        stored.add_dims(0);
        return;
    }
    const OnnxTensor tensor = value.constant();
    stored.mutable_dims()->Add(value.shape.begin(), value.shape.end());
    if (value.type == onnx::TensorProto::STRING)
        stored.mutable_string_data()->Add(tensor.strings.begin(), tensor.strings.end());
    else
        stored.set_raw_data(std::string(reinterpret_cast<const char*>(tensor.bytes.data()), tensor.bytes.size()));
}

} // namespace

Value constantValue(OnnxTensor tensor)
{
    const auto shared = std::make_shared<const OnnxTensor>(std::move(tensor));
    return {shared->type, shared->shape, [shared] { return *shared; }};
}

Value constantValue(const onnx::TensorProto& stored, const std::string& modelFolder)
{
    return {static_cast<ElementType>(stored.data_type()),
            {stored.dims().begin(), stored.dims().end()},
            [&stored, &modelFolder] { return onnxTensorOf(stored, modelFolder); }};
}

Values::Values(const OnnxSource& source, const std::vector<const onnx::NodeProto*>& nodes) : m_source(source)
{
    const onnx::GraphProto& graph = source.model.graph();
    for (const onnx::NodeProto* node : nodes) {
        for (const std::string& input : node->input())
            ++m_readings[input];
    }
    for (const onnx::ValueInfoProto& output : graph.output())
        ++m_readings[output.name()];
    m_readings.erase(""); // an input that is left out

    for (const onnx::TensorProto& stored : graph.initializer())
        set(stored.name(), constantValue(stored, source.modelFolder));
    std::size_t number = 0;
    for (const onnx::ValueInfoProto& input : graph.input()) {
        const auto given = source.inputs.find(input.name());
        if (given == source.inputs.end() || !isRead(input.name()))
            continue;
        const OnnxTensor& tensor = given->second;
        Value value{.type = tensor.type, .shape = tensor.shape, .isWhole = tensor.type != onnx::TensorProto::FLOAT};
        if (elementCount(tensor.shape) > 0)
            value.view = denseView(m_draft.addInput({input.name(), number++, &tensor}), tensor.shape);
        set(input.name(), value);
    }
}

const Value& Values::at(const std::string& name)
{
    if (!isKnown(name) && !m_deferred.empty())
        evaluateDeferred();
    if (!isKnown(name))
        throw unsupported(Message("The op graph takes only dense tensors, and '%1' is none.").arg(name));
    return m_values.at(name);
}

View Values::viewOf(const std::string& name)
{
    const Value& value = at(name);
    if (elementCount(value.shape) == 0)
        throw unsupported(Message("The op graph has no empty tensors, and '%1' is one.").arg(name));
    if (!value.view) {
        const TensorId weight = m_draft.addWeight(value.shape, [constant = value.constant] {
            const std::vector<double> numbers = constant().numbers();
            return std::vector<float>(numbers.begin(), numbers.end());
        });
        m_values.at(name).view = denseView(weight, value.shape);
    }
    return *value.view;
}

bool holdsWholeNumbers(const Value& value)
{
    const auto isWhole = [](double number) { return std::isfinite(number) && number == std::round(number); };
    return value.constant ? std::ranges::all_of(value.constant().numbers(), isWhole) : value.isWhole;
}

void Values::evaluateDeferred()
{
    onnx::ModelProto model;
    // Before version 4, each initializer had to be an input too.
    model.set_ir_version(std::max<std::int64_t>(m_source.model.ir_version(), 4));
    *model.mutable_opset_import() = m_source.model.opset_import();
    onnx::GraphProto& graph = *model.mutable_graph();
    graph.set_name("constants");
    std::map<std::string, int> readings;
    for (const onnx::NodeProto* node : m_deferred) {
        *graph.add_node() = *node;
        for (const std::string& input : node->input()) {
            if (readings[input]++ == 0 && isKnown(input))
                storeConstant(input, m_values.at(input), *graph.add_initializer());
        }
    }
    for (const onnx::NodeProto* node : m_deferred) {
        for (const std::string& output : node->output()) {
            if (isRead(output) && m_readings.at(output) > readings[output])
                graph.add_output()->set_name(output);
        }
    }
    m_deferred.clear();
    std::vector<OnnxTensor> results = m_source.evaluate(model);
    for (int i = 0; i < graph.output_size(); ++i)
        set(graph.output(i).name(), constantValue(std::move(results.at(i))));
}

} // namespace layerbench::onnx_reading
