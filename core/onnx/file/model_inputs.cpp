#include "core/onnx/file/model_inputs.h"

#include "core/onnx/file/element_type.h"
#include "core/onnx/file/npy_tensor.h"
#include "core/text/strings.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>
#include <sstream>

namespace layerbench {
namespace {

using ModelInput = OnnxModelInputs::Input;

ModelInput modelInputOf(const onnx::ValueInfoProto& value)
{
    ModelInput input{.name = value.name()};
    const onnx::TypeProto* type = &value.type();
    if (type->has_optional_type())
        type = &type->optional_type().elem_type();
    input.isSequence = type->has_sequence_type();
    if (input.isSequence)
        type = &type->sequence_type().elem_type();
    input.type = type->tensor_type().elem_type();
    if (!type->tensor_type().has_shape())
        return input;
    input.axes.emplace();
    for (const onnx::TensorShapeProto::Dimension& dimension : type->tensor_type().shape().dim()) {
        // Some exporters write -1 or a question mark for a size that has no name.
        if (dimension.has_dim_value() && dimension.dim_value() >= 0)
            input.axes->push_back({.size = dimension.dim_value()});
        else if (!dimension.dim_param().empty() && dimension.dim_param() != "?")
            input.axes->push_back({.name = dimension.dim_param()});
        else
            input.axes->push_back({.name = Message("%1.%2").arg(value.name(), input.axes->size())});
    }
    return input;
}

std::vector<std::string> trimmedPartsOf(const std::string& text, char separator)
{
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream >> std::ws, part, separator);)
        parts.push_back(part.substr(0, part.find_last_not_of(' ') + 1));
    return parts;
}

/// Exporters name a size that follows from others by its formula, such as "past + 2*new". Nothing for another name.
std::optional<double> valueOfSizeFormula(const std::string& formula, const std::map<std::string, Index>& sizes)
{
    if (formula.find_first_of("+*") == std::string::npos)
        return std::nullopt;
    double sum = 0;
    for (const std::string& term : trimmedPartsOf(formula, '+')) {
        double product = 1;
        for (const std::string& factor : trimmedPartsOf(term, '*')) {
            const char* end = factor.data() + factor.size();
            unsigned number = 0;
            if (sizes.contains(factor))
                product *= static_cast<double>(sizes.at(factor));
            else if (!factor.empty() && std::from_chars(factor.data(), end, number).ptr == end)
                product *= number;
            else
                return std::nullopt;
        }
        sum += product;
    }
    return sum;
}

} // namespace

std::string OnnxModelInputs::Input::description() const
{
    const OnnxElementType* element = findOnnxElementType(type);
    if (!element)
        return type == onnx::TensorProto::UNDEFINED ? "no dense tensor" : Message("element type %1").arg(type);
    const std::string kind = (isSequence ? "sequence of " : "") + std::string(element->name);
    if (!axes)
        return kind + " of unknown rank";
    std::vector<std::string> sizes;
    for (const Axis& axis : *axes)
        sizes.push_back(axis.name.empty() ? std::to_string(axis.size) : singleLine(axis.name));
    return Message("%1 [%2]").arg(kind, joined(sizes, ", "));
}

OnnxModelInputs::OnnxModelInputs(const onnx::GraphProto& graph, const Properties& inputFiles)
{
    std::set<std::string> defaults;
    for (const onnx::TensorProto& initializer : graph.initializer())
        defaults.insert(initializer.name());
    for (const onnx::SparseTensorProto& initializer : graph.sparse_initializer())
        defaults.insert(initializer.values().name());
    for (const onnx::ValueInfoProto& value : graph.input()) {
        m_inputs.push_back(modelInputOf(value));
        m_inputs.back().hasDefault = defaults.contains(value.name());
    }
    for (const auto& [name, path] : inputFiles)
        readFile(name, path);
    std::erase_if(m_inputs, [&](const Input& input) { return input.hasDefault && !m_given.contains(input.name); });
}

void OnnxModelInputs::readFile(const std::string& name, const std::string& path)
{
    const auto input = std::ranges::find(m_inputs, name, &Input::name);
    if (input == m_inputs.end()) {
        std::vector<std::string> names;
        for (const Input& each : m_inputs) {
            if (!each.hasDefault)
                names.push_back(singleLine(each.name));
        }
        throw InputError(Message("It has no input '%1'. %2")
                             .arg(singleLine(name), names.empty() ? "It needs none." : suggestion(name, names)));
    }
    const auto misfit = [&](const std::string& cause) {
        return InputError(Message("'%1' does not fit the input '%2', which is %3: %4")
                              .arg(path, singleLine(name), input->description(), cause));
    };
    OnnxTensor tensor = readNpyTensor(path);
    if (input->axes && input->axes->size() != tensor.shape.size())
        throw misfit(Message("its rank is %1, not %2.").arg(tensor.shape.size(), input->axes->size()));
    for (std::size_t i = 0; input->axes && i < tensor.shape.size(); ++i) {
        const Axis& axis = (*input->axes)[i];
        const Index wanted =
            axis.name.empty() ? axis.size : m_settled.emplace(axis.name, tensor.shape[i]).first->second;
        if (tensor.shape[i] != wanted) {
            throw misfit(Message(axis.name.empty() ? "its axis %1 has the size %2, not %3."
                                                   : "its axis %1 has the size %2, where '%4' is already %3.")
                             .arg(i, tensor.shape[i], wanted, singleLine(axis.name)));
        }
    }
    const std::string_view givenType = onnxElementType(tensor.type).name;
    std::optional<OnnxTensor> cast = losslessCast(std::move(tensor), input->type);
    if (!cast)
        throw misfit(Message("its type is %1, and a cast would change its values.").arg(givenType));
    m_given[name] = std::move(*cast);
}

std::vector<OnnxInput> OnnxModelInputs::described() const
{
    std::vector<OnnxInput> inputs;
    inputs.reserve(m_inputs.size());
    for (const Input& input : m_inputs)
        inputs.push_back({input.name, input.description()});
    return inputs;
}

std::vector<OpenSize> OnnxModelInputs::openSizes() const
{
    std::vector<OpenSize> sizes;
    std::map<std::string, Index> all;
    std::set<std::string> onLaterAxes;
    for (const Input& input : m_inputs) {
        const std::vector<Axis> axes = input.axes.value_or(std::vector<Axis>());
        for (std::size_t i = 0; i < axes.size(); ++i) {
            if (!axes[i].name.empty() && all.emplace(axes[i].name, 1).second)
                sizes.push_back({axes[i].name, namesBatch(axes[i].name)});
            if (i > 0)
                onLaterAxes.insert(axes[i].name);
        }
    }
    if (std::ranges::none_of(sizes, &OpenSize::isBatch)) {
        for (OpenSize& size : sizes)
            size.isBatch = !onLaterAxes.contains(size.name);
    }
    std::erase_if(sizes, [&](const OpenSize& size) {
        return m_settled.contains(size.name) || valueOfSizeFormula(size.name, all);
    });
    return sizes;
}

std::map<std::string, OnnxTensor> OnnxModelInputs::tensors(const std::map<std::string, Index>& sizes) &&
{
    m_settled.insert(sizes.begin(), sizes.end());
    for (const Input& input : m_inputs) {
        if (m_given.contains(input.name))
            continue;
        if (input.type == onnx::TensorProto::UNDEFINED) {
            throw unsupported(
                Message("The input '%1' is a map or a sparse tensor, and only dense tensors can be given.")
                    .arg(singleLine(input.name)));
        }
        m_given[input.name] = {onnxElementType(input.type).code, shapeOf(input)};
    }
    return std::move(m_given);
}

Shape OnnxModelInputs::shapeOf(const Input& input) const
{
    const std::string name = singleLine(input.name);
    if (!input.axes)
        throw InputError(Message("The input '%1' is of unknown rank, so it must be given as a .npy file.").arg(name));
    Shape shape;
    for (const Axis& axis : *input.axes) {
        if (axis.name.empty())
            shape.push_back(axis.size);
        else if (m_settled.contains(axis.name))
            shape.push_back(m_settled.at(axis.name));
        else if (const std::optional<double> size = valueOfSizeFormula(axis.name, m_settled))
            shape.push_back(static_cast<Index>(std::fmin(*size, 0x1p62)));
        else
            throw InputError(Message("The size '%1' of the input '%2' is not given.").arg(singleLine(axis.name), name));
    }
    if (checkedElementCount(shape, name) > maximumElementCount) {
        throw InputError(Message("The input '%1' would have the shape %2, and a tensor has at most %3 elements.")
                             .arg(name, shapeText(shape), maximumElementCount));
    }
    return shape;
}

bool namesBatch(const std::string& size)
{
    return lowerCase(size).find("batch") != std::string::npos;
}

} // namespace layerbench
