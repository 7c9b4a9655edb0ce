#include "core/report/explanations/contrasts.h"

#include "core/report/analysis/verdicts.h"
#include "core/report/data/groups.h"

namespace layerbench {
namespace {

/// What is left of a contender when the thing that differs is taken out.
Contender apartFrom(Between between, Contender contender)
{
    if (between == Between::Environment) {
        const BackendId id = BackendId::of(contender.backend);
        contender.backend = BackendId{id.library, {}, id.copy}.text();
    } else if (between == Between::DataType) {
        contender.dataType.clear();
    } else if (between == Between::Threads) {
        contender.threads = 0;
    }
    return contender;
}

/// Quick, since most reports have nothing to contrast.
bool mayDiffer(Between between, const Result& one, const Result& other)
{
    switch (between) {
    case Between::Variant:
        return other.variant.has_value();
    case Between::Environment:
        return !BackendId::of(other.contender.backend).environment.empty();
    case Between::DataType:
        return one.contender.dataType != other.contender.dataType;
    case Between::Threads:
        return one.contender.threads != other.contender.threads;
    case Between::Quantization:
        break;
    }
    return false;
}

void addContrasts(std::vector<Contrast>& contrasts, Between between, std::span<const Result> results,
                  std::span<const std::size_t> shown)
{
    const bool isOfVariants = between == Between::Variant;
    Groups<std::tuple<TurnKey, int, Contender>, std::vector<std::size_t>> groups;
    for (const std::size_t index : shown) {
        const Result& result = results[index];
        const int position = result.variant ? result.variant->position : 0;
        if (takesPartInVerdicts(result) && (result.variant || !isOfVariants))
            groups.of({turnKeyOf(result), isOfVariants ? 0 : position, apartFrom(between, result.contender)})
                .push_back(index);
    }
    for (const std::vector<std::size_t>& group : groups.values) {
        const auto isFirstVariant = [&](std::size_t index) { return results[index].variant.value().position == 0; };
        const auto base = isOfVariants ? std::ranges::find_if(group, isFirstVariant) : group.begin();
        for (const std::size_t other : group) {
            if (base == group.end() || other == *base)
                continue;
            const auto compare = isOfVariants ? compareVariants : compareRivals;
            contrasts.push_back({between, *base, other, compare(results[*base], results[other]).value()});
        }
    }
}

/// The two cases run one after the other in each round, so they are compared unpaired.
void addQuantizationContrasts(std::vector<Contrast>& contrasts, std::span<const Result> results,
                              std::span<const std::size_t> shown)
{
    const auto isCandidate = [&](std::size_t index) {
        return takesPartInVerdicts(results[index]) && !results[index].variant;
    };
    std::map<std::pair<std::string, Contender>, std::vector<std::size_t>> quantized;
    for (const std::size_t index : shown) {
        if (const Result& result = results[index]; result.quantized && isCandidate(index))
            quantized[{result.quantized->unquantizedCase, result.contender}].push_back(index);
    }
    for (const std::size_t base : quantized.empty() ? shown.first(0) : shown) {
        const auto others = quantized.find({results[base].caseText, results[base].contender});
        if (others == quantized.end() || results[base].pass != Pass::Forward || !isCandidate(base))
            continue;
        Result apart = results[base];
        apart.tookTurns = false;
        for (const std::size_t other : others->second)
            contrasts.push_back({Between::Quantization, base, other, compareRivals(apart, results[other]).value()});
    }
}

} // namespace

std::optional<double> outputDifferenceOf(std::span<const Result> results, const Contrast& contrast)
{
    const Result& other = results[contrast.other];
    if (contrast.between == Between::Quantization)
        return other.metrics[Metric::QuantizationError];
    return contrast.between == Between::Variant && other.variant ? other.variant->outputDifference : std::nullopt;
}

TurnKey turnKeyOf(const Result& result)
{
    return {result.contender.source, result.variant ? result.variant->race : -1, result.variant ? "" : result.caseText,
            result.pass};
}

std::optional<Comparison> compareVariants(const Result& base, const Result& other)
{
    std::optional<Comparison> comparison = compareRivals(base, other);
    if (!comparison || !comparison->isPaired || comparison->doubt == Doubt::Disagreement)
        return comparison;
    // Other programs hurt one library more than another, so a verdict leaves disturbed rounds out. Variants run on one
    // library and meet the same load turn by turn. Where most rounds are disturbed, all of them count.
    const std::size_t rounds = std::min(base.rounds.size(), other.rounds.size());
    if (2 * std::max(base.disturbedRounds.size(), other.disturbedRounds.size()) <= rounds)
        return comparison;
    comparison = comparePaired(base.rounds, other.rounds, std::max(base.looksSoFar(), other.looksSoFar()));
    if (comparison->outcome == Outcome::Undecided)
        comparison->doubt = Doubt::Busy;
    return comparison;
}

std::vector<Contrast> contrastsOf(std::span<const Result> results, std::span<const std::size_t> shown)
{
    std::vector<Contrast> contrasts;
    for (const Between between : {Between::Variant, Between::Environment, Between::DataType, Between::Threads}) {
        const auto differs = [&](std::size_t index) { return mayDiffer(between, results[shown[0]], results[index]); };
        if (std::ranges::any_of(shown, differs))
            addContrasts(contrasts, between, results, shown);
    }
    addQuantizationContrasts(contrasts, results, shown);
    return contrasts;
}

} // namespace layerbench
