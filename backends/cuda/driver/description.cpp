#include "backends/cuda/driver/description.h"

#include "backends/cuda/driver/management.h"
#include "backends/cuda/driver/status.h"
#include "core/graph/data_type.h"
#include "core/text/strings.h"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>

namespace layerbench::cuda {
namespace {

constexpr std::pair oldestCapability{7, 5};

std::string cudaVersionText(int version)
{
    return Message("%1.%2").arg(version / 1000, version % 1000 / 10);
}

int attributeOf(int device, cudaDeviceAttr attribute)
{
    int value = 0;
    check(cudaDeviceGetAttribute(&value, attribute, device), "cudaDeviceGetAttribute");
    return value;
}

/// cuDNN loads its parts when they are first called, and ends the process if one is missing.
std::optional<Reason> missingPartOfCudnn()
{
    void* cudnn = dlopen("libcudnn.so.9", RTLD_LAZY | RTLD_NOLOAD);
    std::array<char, 4096> folder{};
    if (!cudnn || dlinfo(cudnn, RTLD_DI_ORIGIN, folder.data()) != 0)
        return std::nullopt;
    for (const char* part :
         {"graph", "ops", "cnn", "adv", "heuristic", "engines_precompiled", "engines_runtime_compiled"}) {
        const std::string name = Message("libcudnn_%1.so.9").arg(part);
        if (!std::filesystem::exists(std::filesystem::path(folder.data()) / name) && !dlopen(name.c_str(), RTLD_LAZY))
            return Reason{reasons::missingLibrary, Message("It is %1.").arg(name)};
    }
    return std::nullopt;
}

std::string libraryVersionText(std::size_t version)
{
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
    if (const std::optional<std::string> release = Management().driverVersion())
        description.properties["driver_release"] = *release;

    int count = 0;
    if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
        description.unavailable = whyUncounted(status, driverVersion);
        return;
    }
    std::vector<std::string> tooOld;
    bool hasAmpere = false;
    for (int number = 0; number < count; ++number) {
        cudaDeviceProp device{};
        check(cudaGetDeviceProperties(&device, number), "cudaGetDeviceProperties");
        if (std::pair(device.major, device.minor) < oldestCapability) {
            tooOld.emplace_back(Message("%1 has %2.%3").arg(device.name, device.major, device.minor));
            continue;
        }
        hasAmpere = hasAmpere || device.major >= 8;
        const double gibibytes = static_cast<double>(device.totalGlobalMem) / (1 << 30);
        const std::string id = Message("%1:%2").arg(everyGpu, number);
        description.devices.push_back(
            {.id = id,
             .name = Message("%1 (%2 GiB)").arg(device.name, roundedText(gibibytes)),
             .cacheBytes = cacheBytesOf(number),
             .isExclusive = attributeOf(number, cudaDevAttrComputeMode) == cudaComputeModeExclusiveProcess});
        description.properties[id] =
            Message("compute capability %1.%2, cores up to %3 MHz, memory up to %4 MHz")
                .arg(device.major, device.minor, attributeOf(number, cudaDevAttrClockRate) / 1000,
                     attributeOf(number, cudaDevAttrMemoryClockRate) / 1000);
    }
    if (!description.devices.empty() && !hasAmpere)
        description.dataTypes = {dataTypeNames.of(DataType::F32), dataTypeNames.of(DataType::F16)};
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

    Description description{.name = "cuda",
                            .version = cudaVersionText(runtimeVersion),
                            .modes = {"graph", "eager", "fused"},
                            .dataTypes = dataTypeNames.all(),
                            .properties = {{"runtime", cudaVersionText(runtimeVersion)},
                                           {"cublaslt", libraryVersionText(cublasLtGetVersion())},
                                           {"tf32", "off, except with the data type tf32"},
                                           {"denormals", "kept"}},
                            .unavailable = missingPartOfCudnn(),
                            .canEvictCaches = true,
                            .canQuantize = true};
    if (description.unavailable)
        return description;
    description.properties["cudnn"] = libraryVersionText(cudnnGetVersion());
    addDevices(description);
    return description;
}

bool loadRuntimeCompiler()
{
    return dlopen(Message("libnvrtc.so.%1").arg(CUDART_VERSION / 1000).c_str(), RTLD_LAZY) != nullptr;
}

int generationOf(int device)
{
    return attributeOf(device, cudaDevAttrComputeCapabilityMajor);
}

std::int64_t cacheBytesOf(int device)
{
    return attributeOf(device, cudaDevAttrL2CacheSize);
}

int deviceNumber(const std::string& id)
{
    return std::stoi(id.substr(everyGpu.size() + 1));
}

} // namespace layerbench::cuda
