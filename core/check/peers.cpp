#include "core/check/peers.h"

#include "core/protocol/contender.h"
#include "core/text/strings.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

Answer tensorsNamed(std::string_view part, const Answer& answer)
{
    Answer chosen;
    std::ranges::copy_if(answer.tensors, std::back_inserter(chosen.tensors),
                         [&](const TensorSketch& tensor) { return tensor.name.find(part) != std::string::npos; });
    return chosen;
}

bool isFinite(const PeerAnswer& peer)
{
    return std::ranges::all_of(peer.answer.tensors, &TensorSketch::finite);
}

struct Gap
{
    Deviation deviation;
    double tolerance = 1;
    const PeerAnswer* one = nullptr;
    const PeerAnswer* other = nullptr;

    double excess() const { return deviation.error / tolerance; }
};

Gap widestGap(std::span<const PeerAnswer> peers, DataType type)
{
    // Both may be off by the tolerance. Only the reference knows where the kinks are: where a share of the elements as
    // large as the tolerance takes the other side of one, a gradient moves by the root of that share. An optimizer's
    // steps follow from the gradients.
    const std::array kinds{std::pair{"output", 2 * toleranceOf(type)},
                           std::pair{"gradient", 2 * std::sqrt(toleranceOf(type))}};
    Gap widest;
    for (const PeerAnswer& one : peers) {
        for (const PeerAnswer& other : peers) {
            for (const auto& [kind, tolerance] : kinds) {
                if (&one == &other || !isFinite(one))
                    continue;
                const Gap gap{deviationFrom(tensorsNamed(kind, one.answer), other.answer), tolerance, &one, &other};
                if (!widest.one || gap.excess() > widest.excess())
                    widest = gap;
            }
        }
    }
    return widest;
}

} // namespace

CheckScope scopeForPeers(const Graph& graph)
{
    constexpr Index mostElements = 40'000'000;
    if (graph.outputs.empty())
        return {};
    const TensorInfo& output = graph.tensors[graph.outputs[0]];
    Index elements = elementCount(output.shape);
    for (const TensorId input : graph.inputs)
        elements += elementCount(graph.tensors[input].shape);
    if (!output.perExample || elements <= mostElements || output.shape[0] <= 2)
        return {};
    const Index total = output.shape[0];
    const Index count = std::max<Index>(2, mostElements / (elements / total + 1));
    CheckScope scope;
    for (Index example = 0; example < count; ++example)
        scope.examples.push_back(example * (total - 1) / (count - 1));
    return scope;
}

std::optional<Check> checkAmongPeers(std::span<const PeerAnswer> peers, DataType type, const std::string& why)
{
    const Gap gap = widestGap(peers, type);
    if (!gap.one || gap.deviation.tensor.empty())
        return std::nullopt;
    Check check{
        .tolerance = gap.tolerance, .tensor = gap.deviation.tensor, .reason = why, .against = OracleKind::Peers};
    if (std::isfinite(gap.deviation.error))
        check.error = gap.deviation.error;
    if (gap.excess() > 1) {
        const Message difference = check.error ? Message("%1 %2 and %3 differ in %4 by %5, where %6 is allowed.")
                                               : Message("%1 %2 has a finite %4, and %3 has none of that size.");
        check.reason = difference.arg(why, gap.one->backend, gap.other->backend, check.tensor,
                                      scientificText(check.error.value_or(0)), scientificText(gap.tolerance));
        return check;
    }
    if (std::ranges::all_of(peers, [&](const PeerAnswer& peer) {
            return BackendId::of(peer.backend).library == BackendId::of(peers[0].backend).library;
        }))
        return std::nullopt;
    check.status = CheckStatus::Passed;
    return check;
}

std::optional<Check> disputeOfOutputs(std::vector<PeerAnswer> peers, DataType type, const std::string& why)
{
    for (PeerAnswer& peer : peers)
        peer.answer = tensorsNamed("output", peer.answer);
    const std::optional<Check> check = checkAmongPeers(peers, type, why);
    return check && check->status != CheckStatus::Passed ? check : std::nullopt;
}

} // namespace layerbench
