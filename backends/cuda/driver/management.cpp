#include "backends/cuda/driver/management.h"

#include "core/text/strings.h"

#include <cuda_runtime_api.h>
#include <dlfcn.h>

namespace layerbench::cuda {
namespace {

/// The bits of NVML's reasons. The others, such as idling and clocks that a user has set, cast no doubt.
constexpr std::array<std::pair<unsigned long long, std::string_view>, 4> throttlingCauses{
    {{0x4, "the power limit"}, {0x8, "a slowdown by the hardware"}, {0x20 | 0x40, "heat"}, {0x80, "the power supply"}}};
constexpr int multiprocessorClock = 1;

} // namespace

template <typename... Arguments>
bool Management::call(const char* name, Arguments... arguments) const
{
    const auto function = reinterpret_cast<int (*)(Arguments...)>(m_library ? dlsym(m_library, name) : nullptr);
    return function && function(arguments...) == 0;
}

Management::Management()
    : m_library(dlopen("libnvidia-ml.so.1", RTLD_LAZY | RTLD_NODELETE)), m_isStarted(call("nvmlInit_v2"))
{
}

Management::~Management()
{
    if (m_isStarted)
        call("nvmlShutdown");
    if (m_library)
        dlclose(m_library);
}

std::optional<std::string> Management::driverVersion() const
{
    std::array<char, 80> text{};
    if (!m_isStarted || !call("nvmlSystemGetDriverVersion", text.data(), unsigned{text.size()}))
        return std::nullopt;
    return text.data();
}

std::optional<Reason> Management::throttling(int device) const
{
    // NVML numbers the GPUs in its own way, and knows nothing of CUDA_VISIBLE_DEVICES.
    std::array<char, 32> address{};
    void* gpu = nullptr;
    unsigned long long bits = 0;
    if (!m_isStarted || cudaDeviceGetPCIBusId(address.data(), address.size(), device) != cudaSuccess ||
        !call("nvmlDeviceGetHandleByPciBusId_v2", address.data(), &gpu) ||
        !(call("nvmlDeviceGetCurrentClocksEventReasons", gpu, &bits) ||
          call("nvmlDeviceGetCurrentClocksThrottleReasons", gpu, &bits)))
        return std::nullopt;

    std::vector<std::string> causes;
    for (const auto& [mask, cause] : throttlingCauses) {
        if (bits & mask)
            causes.emplace_back(cause);
    }
    if (causes.empty())
        return std::nullopt;
    std::string detail = Message("The cause: %1.").arg(joined(causes, ", "));
    if (unsigned megahertz = 0; call("nvmlDeviceGetClockInfo", gpu, multiprocessorClock, &megahertz))
        detail += Message(" It ran at %1 MHz.").arg(megahertz);
    return Reason{reasons::throttled, detail};
}

} // namespace layerbench::cuda
