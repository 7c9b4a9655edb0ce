/// Our own kernels, thread after thread, and each line by a team of one.
#include "backends/cuda/kernels/dispatch.h"
#include "core/text/message.h"
#include "tests/backends/simulated_gpu/device.h"

namespace layerbench::cuda {
namespace {

/// A thread is worth about so many operations of a library.
constexpr double threadCost = 1000;

struct HostLauncher
{
    cudaStream_t stream;

    /// Backwards, since a GPU promises no order.
    template <typename Element, int Width, typename Concrete>
    cudaError_t launchThreads(const Concrete& kernel) const
    {
        if (kernel.count() == 0)
            return cudaErrorInvalidConfiguration;
        return simulated::enqueue(stream, threadCost * static_cast<double>(kernel.count()), [kernel] {
            for (Index thread = kernel.count() - 1; thread >= 0; --thread)
                kernel.template run<Element, Width>(thread);
        });
    }

    template <typename Element, int Width, typename Concrete>
    cudaError_t launchLines(const Concrete& kernel) const
    {
        simulated::counts().lineInstances.insert(
            Message("%1, width %2, team %3")
                .arg(typeid(Concrete).name(), Width, static_cast<int>(kernel.lines().team())));
        return simulated::enqueue(stream, 0, [kernel] {
            ThreadTeam team;
            for (Index line = kernel.lines().count() - 1; line >= 0; --line)
                kernel.template run<Element, Width>(line, team);
        });
    }
};

} // namespace

cudaError_t launch(const OwnKernel& kernel, DataType type, cudaStream_t stream)
{
    const auto* map = std::get_if<Map>(&kernel);
    if (map && map->links[0].unary == UnaryFunction::Erf && simulated::behaves("broken"))
        return simulated::enqueue(stream, 0, [] { simulated::require(false, "A stray access, as asked for."); });
    return dispatch(HostLauncher{stream}, kernel, type);
}

} // namespace layerbench::cuda
