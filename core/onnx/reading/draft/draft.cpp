#include "core/onnx/reading/draft/draft.h"

#include "core/graph/node_names.h"
#include "core/graph/shape_inference.h"
#include "core/onnx/reading/draft/weights.h"
#include "core/protocol/failure.h"

#include <memory>
#include <numeric>
#include <ranges>

namespace layerbench::onnx_reading {
namespace {

/// Of the ops that exports repeat for each reader of a tensor. Nothing for the others.
std::optional<std::vector<double>> settingsOf(const Op& op)
{
    if (const auto* reshape = std::get_if<ops::Reshape>(&op))
        return std::vector<double>(reshape->shape.begin(), reshape->shape.end());
    if (const auto* transpose = std::get_if<ops::Transpose>(&op))
        return std::vector<double>(transpose->axes.begin(), transpose->axes.end());
    if (const auto* unary = std::get_if<ops::Unary>(&op))
        return std::vector{static_cast<double>(unary->function)};
    if (const auto* binary = std::get_if<ops::Binary>(&op))
        return std::vector{static_cast<double>(binary->function)};
    if (const auto* affine = std::get_if<ops::Affine>(&op))
        return std::vector{affine->factor, affine->offset};
    if (const auto* reduce = std::get_if<ops::Reduce>(&op)) {
        return std::vector{static_cast<double>(reduce->reduction), static_cast<double>(reduce->axes.first),
                           static_cast<double>(reduce->axes.count)};
    }
    return std::nullopt;
}

bool changesNothing(const Op& op, const std::vector<Shape>& operands)
{
    if (const auto* affine = std::get_if<ops::Affine>(&op))
        return affine->factor == 1 && affine->offset == 0;
    const bool onlyMoves = std::holds_alternative<ops::Reshape>(op) || std::holds_alternative<ops::Pad>(op) ||
                           std::holds_alternative<ops::Concatenate>(op) || std::holds_alternative<ops::Upsample>(op);
    return onlyMoves && shapeOf(op, operands) == operands[0];
}

} // namespace

Shape shapeOf(const Op& op, const std::vector<Shape>& operands)
{
    try {
        return inferShape(op, operands);
    } catch (const InputError& error) {
        throw unsupported(error.what());
    }
}

TensorId Draft::addInput(const DraftInput& input)
{
    const auto [known, isNew] =
        m_known.try_emplace({-1, static_cast<double>(input.number), static_cast<double>(input.idCount)});
    if (isNew)
        known->second = append({.shape = input.given->shape.empty() ? Shape{1} : input.given->shape, .input = input});
    return known->second;
}

TensorId Draft::addWeight(const Shape& shape, Numbers numbers)
{
    // Shared, since weights that are made of this one copy the function.
    const auto shared = std::make_shared<Numbers>(std::move(numbers));
    return append({.shape = shape.empty() ? Shape{1} : shape, .numbers = [shared] { return (*shared)(); }});
}

TensorId Draft::addWeight(const Shape& shape, std::vector<float> numbers)
{
    return addWeight(shape, [kept = std::move(numbers)] { return kept; });
}

TensorId Draft::addFilled(const Shape& shape, float number)
{
    return addWeight(shape, [count = elementCount(shape), number] { return std::vector(count, number); });
}

TensorId Draft::add(const Op& op, const std::vector<TensorId>& operands)
{
    if (std::holds_alternative<ops::Reshape>(op) && opOf<ops::Reshape>(operands[0]))
        return add(op, {source(operands[0])});
    std::vector<Shape> shapes;
    std::vector<Numbers> weights;
    std::size_t depth = 0;
    for (const TensorId each : operands) {
        shapes.push_back(m_tensors[each].shape);
        depth = std::max(depth, m_tensors[each].depth + 1);
        if (isWeight(each))
            weights.push_back(m_tensors[each].numbers);
    }
    if (changesNothing(op, shapes))
        return operands[0];

    std::optional<std::vector<double>> key = settingsOf(op);
    if (key) {
        key->insert(key->end(), operands.begin(), operands.end());
        key->push_back(static_cast<double>(op.index()));
        if (const auto known = m_known.find(*key); known != m_known.end())
            return known->second;
    }
    const Shape shape = shapeOf(op, shapes);
    const Numbers folded = weights.size() == operands.size() ? foldedNumbers(op, shapes, weights) : Numbers();
    const TensorId tensor =
        folded ? addWeight(shape, folded) : append({.shape = shape, .op = op, .operands = operands, .depth = depth});
    if (key)
        m_known[*key] = tensor;
    return tensor;
}

void Draft::nameOps(TensorId first, const std::vector<std::string>& names)
{
    for (TensorId tensor = first; tensor < end() && !names.empty(); ++tensor) {
        if (opOf<ops::Reshape>(tensor) || opOf<ops::Transpose>(tensor))
            m_tensors[tensor].names = {names.front()};
        else if (m_tensors[tensor].op)
            m_tensors[tensor].names = names;
    }
}

void Draft::addNames(TensorId tensor, const std::vector<std::string>& names)
{
    for (const std::string& name : names)
        addUsersName(m_tensors[tensor].names, name);
}

std::optional<float> Draft::scalarOf(TensorId tensor) const
{
    return isWeight(tensor) && size(tensor) == 1 ? std::optional(m_tensors[tensor].numbers().front()) : std::nullopt;
}

bool Draft::isMadeBy(TensorId tensor, UnaryFunction function) const
{
    const auto* unary = opOf<ops::Unary>(tensor);
    return unary && unary->function == function;
}

bool Draft::isMadeBy(TensorId tensor, BinaryFunction function) const
{
    const auto* binary = opOf<ops::Binary>(tensor);
    return binary && binary->function == function;
}

std::vector<TensorId> Draft::inOrder(const std::vector<TensorId>& outputs,
                                     const std::function<bool(TensorId, TensorId)>& isEarlier) const
{
    enum class State { New, Opened, Placed };
    std::vector states(m_tensors.size(), State::New);
    std::vector<TensorId> order;
    std::vector<TensorId> stack(outputs.rbegin(), outputs.rend());
    while (!stack.empty()) {
        const TensorId tensor = stack.back();
        if (states[tensor] == State::New) {
            states[tensor] = State::Opened;
            std::vector<TensorId> operands = m_tensors[tensor].operands;
            std::ranges::stable_sort(operands, isEarlier);
            stack.insert(stack.end(), operands.rbegin(), operands.rend());
            continue;
        }
        if (states[tensor] == State::Opened)
            order.push_back(tensor);
        states[tensor] = State::Placed;
        stack.pop_back();
    }
    return order;
}

TensorId Draft::append(DraftTensor tensor)
{
    const double count = std::accumulate(tensor.shape.begin(), tensor.shape.end(), 1.0, std::multiplies<double>());
    if (count < 1 || count > static_cast<double>(maximumElementCount) || tensor.shape.size() > maximumRank) {
        throw unsupported(Message("It needs a tensor of %1. The op graph's have 1 to %2 elements, and at most %3 axes.")
                              .arg(shapeText(tensor.shape), maximumElementCount, maximumRank));
    }
    m_tensors.push_back(std::move(tensor));
    return m_tensors.size() - 1;
}

} // namespace layerbench::onnx_reading
