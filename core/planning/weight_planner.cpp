#include "core/planning/weight_planner.h"

#include "core/catalog/language_cases.h"
#include "core/planning/sampling.h"

#include <cmath>
#include <numeric>

namespace layerbench {
namespace {

/// Of the weights and key-value caches. Without a type, as they are in f32 and unquantised.
double weightBytesOf(const Graph& graph, std::optional<DataType> type = std::nullopt)
{
    Index bytes = 0;
    for (const TensorId weight : graph.weights)
        bytes += type ? graph.tensors[weight].bytesIn(*type) : graph.tensors[weight].byteSize();
    return static_cast<double>(bytes);
}

/// A whole model of smaller layers may well stay in the cache. A key-value cache by itself stands for a far larger
/// block. The bounds are the same on every machine, so that their reports have the same cases.
bool isLarge(const Graph& graph)
{
    const bool isOnlyACache = graph.nodes.size() == 1 && graph.has<ops::CachedAttention>();
    return weightBytesOf(graph) >= (isOnlyACache ? 256 << 10 : 1 << 20);
}

std::optional<Quantization> quantizationOf(const Graph& graph)
{
    for (const Node& node : graph.nodes) {
        if (const auto* product = std::get_if<ops::QuantizedLinear>(&node.op))
            return product->quantization;
    }
    return std::nullopt;
}

/// Of the bytes that the whole model reads for a token. The projection is taken to be quantised as the block is.
double outputProjectionShare(const Graph& block, Index blocks, Index vocabulary)
{
    const TensorInfo column{.shape = {block.tensors[block.outputs[0]].shape.back(), 1},
                            .quantization = quantizationOf(block)};
    const double projection = static_cast<double>(column.bytesIn(DataType::F32)) * static_cast<double>(vocabulary);
    return projection / (projection + static_cast<double>(blocks) * weightBytesOf(block, DataType::F32));
}

} // namespace

WeightPlanner::WeightPlanner(const Selection& selection, const std::vector<std::int64_t>& cacheSizes,
                             std::int64_t memoryBytes)
    : m_place(selection.weights),
      m_isTimedHot(!selection.checkOnly && selection.cache == CacheState::Hot),
      m_hostCacheBytes(std::reduce(cacheSizes.begin(), cacheSizes.end())),
      m_hostMemoryBytes(memoryBytes)
{
    for (const Case& each : selection.allCases()) {
        if (const std::optional<Case> twin = unquantized(each))
            m_twins.insert(twin->text());
    }
}

bool WeightPlanner::describe(const Workload& workload, Result& waiting) const
{
    const Case* layerCase = workload.loweredCase();
    if (!layerCase || waiting.pass != Pass::Forward)
        return false;
    if (const std::optional<Case> twin = unquantized(*layerCase))
        waiting.quantized = {Message("int%1").arg(quantizationOf(workload.graph()).value().bits), twin->text()};
    const bool isOfLanguageModel = layerCase->layer->tokenAxes > 0 || waiting.quantized;
    const bool countsTokens = isOfLanguageModel || m_twins.contains(waiting.caseText);
    if (countsTokens)
        waiting.metrics[Metric::Tokens] = static_cast<double>(tokensOf(*layerCase));
    if (const std::optional<WholeModel> model = wholeModelOf(*layerCase)) {
        waiting.metrics[Metric::ModelBlocks] = static_cast<double>(model->blocks);
        // In a prefill, only the last token goes through that projection.
        if (model->vocabulary && isDecode(*layerCase)) {
            waiting.metrics[Metric::OutputProjection] =
                outputProjectionShare(workload.graph(), model->blocks, *model->vocabulary);
        }
    }
    if (!m_isTimedHot || !isLarge(workload.graph()))
        return false;

    const bool decodes = countsTokens && isDecode(*layerCase);
    const bool isInMemory = m_place == WeightPlace::Automatic ? decodes : m_place == WeightPlace::Memory;
    // What the case's text alone would not get is another case, to comparisons and histories too.
    if (isInMemory != (decodes && isOfLanguageModel)) {
        waiting.caseDetail += waiting.caseDetail.empty() ? "" : ", ";
        waiting.caseDetail += isInMemory ? "weights from memory" : "weights cached";
    }
    return isInMemory;
}

void WeightPlanner::planCopies(const Workload& workload, Result& result, const Description& worker) const
{
    constexpr std::int64_t withoutKnownCaches = std::int64_t{64} << 20;
    const auto device = std::ranges::find(worker.devices, result.contender.device, &Device::id);
    const std::int64_t known = result.contender.device == cpuDevice ? m_hostCacheBytes
                               : device == worker.devices.end()     ? 0
                                                                    : device->cacheBytes;
    const double bytes =
        weightBytesOf(workload.graph(), findDataType(result.contender.dataType).value_or(DataType::F32));
    const std::int64_t caches = known > 0 ? known : withoutKnownCaches;
    // A small virtual machine tells of all the caches of its host, and has only a part of them. Rivals must fit
    // together.
    constexpr std::int64_t leastOverCaches = 3;
    constexpr std::int64_t sharesOfMemory = 12;
    const bool isBounded = result.contender.device == cpuDevice && m_hostMemoryBytes > 0;
    const auto wanted = static_cast<double>(std::clamp(isBounded ? m_hostMemoryBytes / sharesOfMemory : INT64_MAX,
                                                       leastOverCaches * caches, overTheCaches * caches));
    result.metrics[Metric::WeightCopies] = std::min(std::ceil(wanted / bytes), static_cast<double>(mostWeightCopies));
}

} // namespace layerbench
