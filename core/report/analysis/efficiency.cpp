#include "core/report/analysis/efficiency.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

std::size_t levelOf(const Roof& roof, double heldBytes)
{
    std::size_t level = 0;
    while (level + 1 < roof.levels.size() && heldBytes > roof.levels[level].capacityBytes)
        ++level;
    return level;
}

double heldBytesOf(const Result& result, std::optional<CacheState> cache)
{
    return cache == CacheState::Cold || result.hasWeightsInMemory() ? HUGE_VAL : result.cost.value().bytes;
}

/// A language model's case whose weights come from memory reads far more than it writes.
bool onlyReads(const Roof& roof, const Result& result)
{
    return result.metrics[Metric::Tokens] && result.hasWeightsInMemory() && roof.readBytesPerSecond > 0;
}

Roof roofAsMetBy(const Result& result, Roof roof)
{
    if (onlyReads(roof, result))
        roof.levels.back().bytesPerSecond = roof.readBytesPerSecond;
    return roof;
}

} // namespace

Bound boundOf(const Roof& roof, const Cost& cost, Nanoseconds time, double heldBytes)
{
    const MemoryRoof& level = roof.levels[levelOf(roof, heldBytes)];
    const double callsPerSecond = 1e9 / time.count();
    const double ofCompute = cost.flops * callsPerSecond / roof.flopsPerSecond;
    const double ofMemory = cost.bytes * callsPerSecond / level.bytesPerSecond;
    return {std::max(ofCompute, ofMemory), ofCompute >= ofMemory, level.level};
}

const Roof* findRoof(const std::vector<Roof>& roofs, std::string_view device, int threads)
{
    const auto roof =
        std::ranges::find_if(roofs, [&](const Roof& each) { return each.device == device && each.threads == threads; });
    return roof == roofs.end() ? nullptr : &*roof;
}

const Roof* roofOver(const std::vector<Roof>& roofs, const Result& result)
{
    const Contender& contender = result.contender;
    return contender.dataType == "f32" ? findRoof(roofs, contender.device, contender.threads) : nullptr;
}

std::optional<Efficiency> efficiencyOf(const Report& report, const Result& result)
{
    if (!result.isTimed() || !result.cost || result.isView())
        return std::nullopt;
    const double callsPerSecond = 1e9 / result.stats->typical();
    const Report& source = report.sourceOf(result);
    Efficiency efficiency{result.cost->flops * callsPerSecond, result.cost->bytes * callsPerSecond};
    const double heldBytes = heldBytesOf(result, source.cache);
    if (const Roof* measured = findRoof(source.roofs, result.contender.device, result.contender.threads)) {
        const Roof roof = roofAsMetBy(result, *measured);
        if (result.metrics[Metric::Tokens] && levelOf(roof, heldBytes) + 1 == roof.levels.size())
            efficiency.shareOfMemoryRoof = efficiency.bytesPerSecond / roof.levels.back().bytesPerSecond;
        if (roofOver(source.roofs, result))
            efficiency.bound = boundOf(roof, *result.cost, Nanoseconds(result.stats->typical()), heldBytes);
    }
    // Arithmetic in narrower types has a higher roof, which is not measured.
    if (result.implementation.roundsActivations() && efficiency.bound && efficiency.bound->byCompute)
        efficiency.bound.reset();
    return efficiency;
}

std::optional<double> tokensPerSecondOf(const Result& result)
{
    const std::optional<double> tokens = result.metrics[Metric::Tokens];
    return tokens && result.isTimed() ? std::optional(*tokens * 1e9 / result.stats->typical()) : std::nullopt;
}

std::optional<double> modelTokensPerSecondOf(const Result& result)
{
    const std::optional<double> ofBlock = tokensPerSecondOf(result);
    const std::optional<double> blocks = result.metrics[Metric::ModelBlocks];
    const double shareOfBlocks = 1 - result.metrics[Metric::OutputProjection].value_or(0);
    return ofBlock && blocks && shareOfBlocks > 0 ? std::optional(*ofBlock / *blocks * shareOfBlocks) : std::nullopt;
}

void raiseRoofs(Report& report, const Result& result)
{
    // No share may exceed 1, by the median that is shown or by the one in a file.
    Result fastest = result;
    if (result.isTimed())
        fastest.stats->median = std::min(result.stats->typical(), statsOfAllSamples(result).value().typical());
    const std::optional<Efficiency> efficiency = efficiencyOf(report, fastest);
    if (!efficiency || (!efficiency->bound && !efficiency->shareOfMemoryRoof))
        return;
    Roof seen = *findRoof(report.roofs, result.contender.device, result.contender.threads);
    seen.flopsPerSecond =
        result.implementation.roundsActivations() || !efficiency->bound ? 0 : efficiency->flopsPerSecond;
    seen.levels[levelOf(seen, heldBytesOf(result, report.cache))].bytesPerSecond = efficiency->bytesPerSecond;
    if (onlyReads(seen, result))
        seen.readBytesPerSecond = efficiency->bytesPerSecond;
    keepBest(report.roofs, seen);
}

void keepBest(std::vector<Roof>& roofs, const Roof& seen)
{
    const Roof* known = findRoof(roofs, seen.device, seen.threads);
    Roof& roof = known ? roofs[known - roofs.data()] : roofs.emplace_back(seen);
    roof.flopsPerSecond = std::max(roof.flopsPerSecond, seen.flopsPerSecond);
    roof.readBytesPerSecond = std::max(roof.readBytesPerSecond, seen.readBytesPerSecond);
    double best = roof.readBytesPerSecond;
    for (auto level = roof.levels.rbegin(); level != roof.levels.rend(); ++level) {
        const auto other = std::ranges::find(seen.levels, level->level, &MemoryRoof::level);
        best = std::max({best, level->bytesPerSecond, other == seen.levels.end() ? 0 : other->bytesPerSecond});
        level->bytesPerSecond = best;
    }
}

} // namespace layerbench
