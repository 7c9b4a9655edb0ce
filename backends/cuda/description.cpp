#include "backends/cuda/description.h"

#include "backends/cuda/status.h"
#include "core/text/strings.h"

#include <cstdlib>

namespace layerbench::cuda {
namespace {

constexpr std::pair oldestCapability{7, 5};

std::string cudaVersionText(int version)
{
    return Message("%1.%2").arg(version / 1000, version % 1000 / 10);
}

std::string cublasLtVersionText()
{
    const std::size_t version = cublasLtGetVersion();
    return Message("%1.%2.%3").arg(version / 10000, version / 100 % 100, version % 100);
}

Reason noVisibleGpu()
{
    if (const char* visible = std::getenv("CUDA_VISIBLE_DEVICES"))
        return {reasons::noDevice, Message("The driver shows no GPU; CUDA_VISIBLE_DEVICES is '%1'.").arg(visible)};
    return {reasons::noDevice, "The driver shows no GPU."};
}

Reason whyUncounted(cudaError_t status, int driverVersion)
{
    if (status == cudaErrorNoDevice)
        return noVisibleGpu();
    if (status == cudaErrorStubLibrary)
        return {reasons::noDriver, "The libcuda.so.1 that was found is the toolkit's stub, and no driver."};
    // The runtime calls a missing driver insufficient too. Only the version tells the two apart.
    if (driverVersion == 0)
        return {reasons::noDriver, "NVIDIA's driver library, libcuda.so.1, could not be loaded."};
    if (status == cudaErrorInsufficientDriver || status == cudaErrorCallRequiresNewerDriver ||
        status == cudaErrorCompatNotSupportedOnDevice) {
        return {reasons::oldDriver,
                Message("The driver supports CUDA %1, and this worker was built with CUDA %2: %3")
                    .arg(cudaVersionText(driverVersion), cudaVersionText(CUDART_VERSION), statusText(status))};
    }
    return {reasons::libraryError, "cudaGetDeviceCount: " + statusText(status)};
}

void addDevices(Description& description)
{
    int driverVersion = 0;
    const cudaError_t versionStatus = cudaDriverGetVersion(&driverVersion);
    if (versionStatus == cudaSuccess && driverVersion > 0)
        description.properties["driver"] = "CUDA " + cudaVersionText(driverVersion);

    int count = 0;
    if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
        description.unavailable = whyUncounted(status, driverVersion);
        return;
    }
    std::vector<std::string> tooOld;
    for (int number = 0; number < count; ++number) {
        cudaDeviceProp device{};
        check(cudaGetDeviceProperties(&device, number), "cudaGetDeviceProperties");
        if (std::pair(device.major, device.minor) < oldestCapability) {
            tooOld.emplace_back(Message("%1 has %2.%3").arg(device.name, device.major, device.minor));
            continue;
        }
        const double gibibytes = static_cast<double>(device.totalGlobalMem) / (1 << 30);
        description.devices.push_back(
            {Message("%1:%2").arg(everyGpu, number), Message("%1 (%2 GiB)").arg(device.name, roundedText(gibibytes))});
    }
    if (count == 0) {
        description.unavailable = noVisibleGpu();
    } else if (description.devices.empty()) {
        description.unavailable = {reasons::noDevice,
                                   Message("Compute capability %1.%2 is needed: %3.")
                                       .arg(oldestCapability.first, oldestCapability.second, joined(tooOld, ", "))};
    }
}

} // namespace

Description describe()
{
    // cudaRuntimeGetVersion fails where there is no driver, and the version of the headers serves then.
    int runtimeVersion = 0;
    if (cudaRuntimeGetVersion(&runtimeVersion) != cudaSuccess)
        runtimeVersion = CUDART_VERSION;

    Description description{.name = "cuda", .version = cudaVersionText(runtimeVersion)};
    description.properties = {
        {"runtime", description.version}, {"cublaslt", cublasLtVersionText()}, {"tf32", "off"}, {"denormals", "kept"}};
    addDevices(description);
    return description;
}

int deviceNumber(const std::string& id)
{
    return std::stoi(id.substr(everyGpu.size() + 1));
}

} // namespace layerbench::cuda
