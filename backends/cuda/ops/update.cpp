#include "backends/cuda/program/ops.h"

namespace layerbench::cuda {

void planUpdate(Program& program, std::span<const UpdateTensors> weights)
{
    constexpr Index chunkElements = Updating::chunkThreads * packWidth;
    std::vector<UpdatedWeight> table;
    std::vector<std::int32_t> owners;
    for (const UpdateTensors& each : weights) {
        const Index size = each.weight->size();
        table.push_back({std::ssize(owners) * Updating::chunkThreads, size, viewOf(each.weight).array,
                         viewOf(each.gradient).array, viewOf(each.first).array, viewOf(each.second).array});
        owners.insert(owners.end(), (size + chunkElements - 1) / chunkElements,
                      static_cast<std::int32_t>(table.size() - 1));
    }
    if (!weights.empty())
        program.add(Updating{std::ssize(owners), program.uploaded(table), program.uploaded(owners),
                             viewOf(weights[0].rate).array});
}

} // namespace layerbench::cuda
