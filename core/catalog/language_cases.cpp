#include "core/catalog/language_cases.h"

#include "core/catalog/training_mode.h"

namespace layerbench {
namespace {

/// The axes of the first input that count tokens.
std::span<const Index> tokenCounts(const Case& layerCase)
{
    const Shape& shape = layerCase.inputs[0];
    return std::span(shape).first(shape.size() - std::max<std::size_t>(layerCase.layer->tokenAxes, 1));
}

} // namespace

std::optional<Case> unquantized(const Case& layerCase)
{
    const Call call = callOf(layerCase);
    const Call plain = withoutArguments(call, {"quantization", "group_size"});
    if (callText(plain) == callText(call))
        return std::nullopt;
    Case twin = caseOf(*layerCase.layer, plain.arguments, layerCase.inputs);
    twin.optimizer = layerCase.optimizer;
    return twin;
}

Index tokensOf(const Case& layerCase)
{
    return elementCount(tokenCounts(layerCase));
}

bool isDecode(const Case& layerCase)
{
    return tokensOf(layerCase) <= fewTokens || tokenCounts(layerCase).back() == 1;
}

std::optional<WholeModel> wholeModelOf(const Case& layerCase)
{
    const auto given = [arguments = layerCase.arguments.canonical()](const char* name) {
        const Value* count = findArgument(arguments, name);
        return count ? std::optional(std::get<Index>(*count)) : std::nullopt;
    };
    const std::optional<Index> blocks = given("model_blocks");
    return blocks ? std::optional(WholeModel{*blocks, given("model_vocabulary")}) : std::nullopt;
}

} // namespace layerbench
