/// The nodes that exports use most to work out a shape, and that are too simple to start the evaluator for.
#include "core/onnx/reading/operators/call.h"

namespace layerbench::onnx_reading {
namespace {

Value integerConstant(Shape shape, const Shape& integers)
{
    const auto bytes = std::as_bytes(std::span(integers));
    return constantValue({onnx::TensorProto::INT64, std::move(shape), {bytes.begin(), bytes.end()}});
}

/// Exactly, unlike numbers(). Nothing for any other tensor than a list of int64.
std::optional<Shape> integerListOf(const Value& value)
{
    if (value.type != onnx::TensorProto::INT64 || value.shape.size() != 1)
        return std::nullopt;
    Shape integers(value.shape[0]);
    std::ranges::copy(value.constant().bytes, reinterpret_cast<std::byte*>(integers.data()));
    return integers;
}

Value sizesOf(Call& call)
{
    const Shape& shape = call.shape();
    const auto boundOf = [&, rank = std::ssize(shape)](const char* name, Index fallback) {
        const Index bound = call.integer(name, fallback);
        return shape.begin() + std::clamp<Index>(bound < 0 ? bound + rank : bound, 0, rank);
    };
    const auto first = boundOf("start", 0);
    const Shape sizes(first, std::max(first, boundOf("end", std::ssize(shape))));
    return integerConstant({std::ssize(sizes)}, sizes);
}

std::optional<Value> gatheredIntegers(Call& call)
{
    const std::optional<Shape> list = integerListOf(call.value());
    if (!list)
        return std::nullopt;
    Shape integers;
    for (const Index position : call.integers(1, "indices"))
        integers.push_back((*list)[call.axisOf(position, list->size())]);
    return integerConstant(call.shape(1), integers);
}

std::optional<Value> joinedIntegers(Call& call)
{
    Shape integers;
    for (int input = 0; input < call.inputCount(); ++input) {
        const std::optional<Shape> list = integerListOf(call.value(input));
        if (!list)
            return std::nullopt;
        integers.insert(integers.end(), list->begin(), list->end());
    }
    return integerConstant({std::ssize(integers)}, integers);
}

std::optional<Value> simpleConstantOf(Call& call)
{
    const std::string& kind = call.node().op_type();
    if (const onnx::AttributeProto* stored = kind == "Constant" ? call.attribute("value") : nullptr)
        return constantValue(stored->t(), call.values().source().modelFolder);
    if (kind == "Identity")
        return call.value();
    if (kind == "Shape")
        return sizesOf(call);
    if (kind == "Size")
        return integerConstant({}, {elementCount(call.shape())});
    if (kind == "Gather")
        return gatheredIntegers(call);
    if (kind == "Concat")
        return joinedIntegers(call);
    if (const std::optional<Shape> shape = newShapeOf(call))
        return Value{call.value().type, *shape, call.value().constant}; // only the value's own shape counts
    return std::nullopt;
}

} // namespace

bool foldAtOnce(Call& call)
{
    const std::optional<Value> value = simpleConstantOf(call);
    if (value)
        call.give(*value);
    return value.has_value();
}

} // namespace layerbench::onnx_reading
