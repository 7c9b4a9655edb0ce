#include "core/report/explanations/advice.h"

#include "core/report/analysis/efficiency.h"
#include "core/report/explanations/contrast_text.h"
#include "core/report/explanations/profile_text.h"
#include "core/text/strings.h"

#include <functional>

namespace layerbench {
namespace {

/// Less of a result's time than this is not worth a sentence.
constexpr double leastAdvisedShare = 0.05;
constexpr double farBelowRoof = 0.2;
constexpr double nearRoof = 0.6;
/// Threads help if the interval allows that they take the time down to this share.
constexpr double helpfulThreads = 0.9;

struct Finding
{
    double weight = 0;
    std::string sentence;
};

using Findings = std::optional<Finding>;

struct Profiled
{
    const Result& result;
    const Report& source;
    double total = totalOf(result.profile);

    /// The costliest of those that match, and the share of them all.
    std::pair<const ProfileNode*, double> nodesThat(const std::function<bool(const ProfileNode&)>& matches) const
    {
        const ProfileNode* costliest = nullptr;
        double time = 0;
        for (const ProfileNode& node : result.profile.nodes) {
            if (!matches(node))
                continue;
            time += node.nanoseconds;
            costliest = !costliest || node.nanoseconds > costliest->nanoseconds ? &node : costliest;
        }
        return {costliest, total > 0 ? time / total : 0};
    }

    /// Inside a model, a node's data come from the cache that holds the whole model at worst. So this roof is never
    /// too high.
    std::optional<Bound> boundOf(const ProfileNode& node) const
    {
        const Roof* roof = roofOver(source.roofs, result);
        if (!roof || !node.cost || node.nanoseconds <= 0 || node.cost->bytes <= 0)
            return std::nullopt;
        const double heldBytes = result.cost ? std::max(result.cost->bytes, node.cost->bytes) : HUGE_VAL;
        return layerbench::boundOf(*roof, *node.cost, Nanoseconds(node.nanoseconds), heldBytes);
    }
};

Findings timeLostIn(const Profiled& profiled, NodeKind kind, const Message& pattern)
{
    const double share = profiled.nodesThat([&](const ProfileNode& node) { return node.kind == kind; }).second;
    if (share < leastAdvisedShare)
        return std::nullopt;
    return Finding{share, pattern.arg(shareText(share), durationText(share * profiled.total))};
}

Findings conversionsRule(const Profiled& profiled)
{
    return timeLostIn(profiled, NodeKind::Conversion,
                      translate("Advice", "%1 of the time (%2) goes to converting layouts and types between nodes."));
}

Findings quantisationRule(const Profiled& profiled)
{
    return timeLostIn(profiled, NodeKind::Quantisation,
                      translate("Advice", "%1 of the time (%2) goes to nodes that only quantise or dequantise."));
}

Findings referenceKernelRule(const Profiled& profiled)
{
    const auto [node, share] = profiled.nodesThat(&ProfileNode::isReference);
    if (share < leastAdvisedShare)
        return std::nullopt;
    return Finding{share, translate("Advice", "%1 of the time goes to the library's slow reference kernels, most of "
                                              "all in %2 (%3).")
                              .arg(shareText(share), node->name, node->kernel)};
}

Findings belowRoofRule(const Profiled& profiled)
{
    const auto [node, share] = profiled.nodesThat([&](const ProfileNode& each) {
        const std::optional<Bound> bound = profiled.boundOf(each);
        return bound && bound->share < farBelowRoof && each.nanoseconds >= leastAdvisedShare * profiled.total;
    });
    if (!node)
        return std::nullopt;
    const double own = node->nanoseconds / profiled.total;
    return Finding{own, translate("Advice", "%1 takes %2 of the time, and reaches only %3 of this machine's peak.")
                            .arg(node->name, shareText(own), shareText(profiled.boundOf(*node).value().share))};
}

Findings memoryBoundRule(const Profiled& profiled)
{
    const auto [node, share] = profiled.nodesThat([&](const ProfileNode& each) {
        const std::optional<Bound> bound = profiled.boundOf(each);
        return bound && !bound->byCompute && bound->share >= nearRoof;
    });
    if (share < 2 * leastAdvisedShare)
        return std::nullopt;
    // Less is at stake than its share, since the kernel is as good as it can be.
    return Finding{share / 2,
                   translate("Advice", "%1 of the time goes to nodes that are bound by memory, such as %2 at "
                                       "%3 GB/s, so only fewer bytes can make them faster.")
                       .arg(shareText(share), node->name, roundedText(node->cost.value().bytes / node->nanoseconds))};
}

Findings threadsRule(const Result& fewer, const Result& more, const Comparison& moreOverFewer)
{
    if (!moreOverFewer.interval || moreOverFewer.doubt || moreOverFewer.interval->low < helpfulThreads)
        return std::nullopt;
    return Finding{std::min(moreOverFewer.ratio - helpfulThreads, 1.0),
                   translate("Advice", "More threads do not help: it takes %1× as long on %2 as on %3.")
                       .arg(roundedText(moreOverFewer.ratio), more.contender.threads, fewer.contender.threads)};
}

Findings missingTypeRule(const Report& source, const Result& narrow, const std::string& type, double overWide)
{
    const std::vector<std::string>& native = source.machine.nativeTypes;
    if (native.empty() || narrow.contender.device != cpuDevice || std::ranges::count(native, type) > 0)
        return std::nullopt;
    return Finding{std::clamp(1 - 1 / overWide, leastAdvisedShare, 1.0),
                   translate("Advice", "This processor has no instructions for products in %1, which takes %2× as "
                                       "long as f32 here.")
                       .arg(type, roundedText(overWide))};
}

Comparison reversed(Comparison comparison)
{
    comparison.ratio = 1 / comparison.ratio;
    if (const std::optional<Interval> interval = comparison.interval)
        comparison.interval = {1 / interval->high, 1 / interval->low};
    return comparison;
}

void addAdvice(std::vector<Advice>& advice, AdviceRule rule, std::size_t result, const Findings& finding)
{
    if (finding)
        advice.push_back({rule, result, finding->weight, finding->sentence});
}

void adviseOn(std::vector<Advice>& advice, const Report& report, Contrast contrast)
{
    const auto isQuantised = [](const Result& result) { return timeIn(result.profile, NodeKind::Quantisation) > 0; };
    const auto isLater = [&](const Result& one, const Result& other) {
        if (contrast.between == Between::Threads)
            return one.contender.threads > other.contender.threads;
        return contrast.between == Between::DataType ? other.contender.dataType == "f32" : isQuantised(one);
    };
    if (isLater(report.results[contrast.base], report.results[contrast.other]))
        contrast = {contrast.between, contrast.other, contrast.base, reversed(contrast.comparison)};
    const Result& base = report.results[contrast.base];
    const Result& other = report.results[contrast.other];
    const auto lackOf = [&](const std::string& type) {
        addAdvice(advice, AdviceRule::MissingType, contrast.other,
                  missingTypeRule(report.sourceOf(other), other, type, contrast.comparison.ratio));
    };
    if (contrast.between == Between::Threads)
        addAdvice(advice, AdviceRule::Threads, contrast.other, threadsRule(base, other, contrast.comparison));
    else if (contrast.between == Between::DataType && base.contender.dataType == "f32")
        lackOf(other.contender.dataType);
    else if ((contrast.between == Between::Variant && isQuantised(other) && !isQuantised(base)) ||
             (contrast.between == Between::Quantization &&
              other.implementation.quantizedMath == QuantizedMath::Int8Activations))
        lackOf("int8");
}

} // namespace

std::vector<Advice> adviceOf(const Report& report, std::span<const std::size_t> shown)
{
    constexpr std::array profileRules{
        std::pair(AdviceRule::Conversions, &conversionsRule), std::pair(AdviceRule::Quantisation, &quantisationRule),
        std::pair(AdviceRule::ReferenceKernel, &referenceKernelRule), std::pair(AdviceRule::BelowRoof, &belowRoofRule),
        std::pair(AdviceRule::MemoryBound, &memoryBoundRule)};
    std::vector<Advice> advice;
    for (const std::size_t index : shown) {
        const Result& result = report.results[index];
        if (!hasProfile(result))
            continue;
        const Profiled profiled{result, report.sourceOf(result)};
        for (const auto& [rule, apply] : profileRules)
            addAdvice(advice, rule, index, apply(profiled));
    }
    for (const Contrast& contrast : contrastsOf(report.results, shown))
        adviseOn(advice, report, contrast);
    std::ranges::stable_sort(advice, std::greater(), &Advice::weight);
    return advice;
}

std::vector<std::string> adviceSentences(const Report& report, const std::vector<Advice>& advice, std::size_t most)
{
    if (advice.empty())
        return {};
    const ContenderLabels labels(report.results);
    std::vector<std::string> sentences;
    for (const Advice& each : std::span(advice).first(std::min(most, advice.size()))) {
        const Result& result = report.results[each.result];
        const std::string pass = result.pass == Pass::Forward ? "" : ", " + passTitle(result.pass);
        sentences.push_back(
            Message("%1%2, %3: %4").arg(variantTitle(result), pass, labels.of(result.contender), each.sentence));
    }
    return sentences;
}

} // namespace layerbench
