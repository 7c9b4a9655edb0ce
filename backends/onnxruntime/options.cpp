#include "backends/onnxruntime/options.h"

#include "core/text/strings.h"

#include <dlfcn.h>

#include <algorithm>

namespace layerbench::ort {
namespace {

struct OptimisationLevel
{
    std::string_view mode;
    GraphOptimizationLevel level;
    std::string_view name;
};

constexpr std::array optimisationLevels{
    OptimisationLevel{"fused", ORT_ENABLE_ALL, "ORT_ENABLE_ALL"},
    OptimisationLevel{"extended", ORT_ENABLE_EXTENDED, "ORT_ENABLE_EXTENDED"},
    OptimisationLevel{"graph", ORT_ENABLE_BASIC, "ORT_ENABLE_BASIC"},
    OptimisationLevel{unoptimisedMode, ORT_DISABLE_ALL, "ORT_DISABLE_ALL"},
};

const OptimisationLevel& levelOf(const std::string& mode)
{
    const auto* found = std::ranges::find(optimisationLevels, mode, &OptimisationLevel::mode);
    if (found == optimisationLevels.end())
        throw unsupported(Message("It has no mode %1.").arg(mode));
    return *found;
}

/// The runtime does not list its GPUs, so the driver is asked. It makes no context on any.
std::vector<Device> cudaDevices()
{
    void* driver = dlopen("libcuda.so.1", RTLD_LAZY);
    const auto succeeds = [&]<typename... Arguments>(const char* name, Arguments... arguments) {
        void* function = driver ? dlsym(driver, name) : nullptr;
        return function && reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
    };
    int count = 0;
    if (!succeeds("cuInit", 0U) || !succeeds("cuDeviceGetCount", &count))
        return {};
    std::vector<Device> devices;
    for (int number = 0; number < count; ++number) {
        std::array<char, 256> name{};
        if (int device = 0; succeeds("cuDeviceGet", &device, number))
            succeeds("cuDeviceGetName", name.data(), static_cast<int>(name.size() - 1), device);
        devices.push_back({.id = Message("%1:%2").arg(everyGpu, number), .name = name.data(), .canEvictCaches = false});
    }
    return devices;
}

/// For the providers whose options the library itself makes.
template <typename Options>
std::shared_ptr<Options> providerOptions(OrtStatus* (*create)(Options**), void (*release)(Options*))
{
    Options* options = nullptr;
    Ort::ThrowOnError(create(&options));
    return {options, release};
}

void appendCuda(Ort::SessionOptions& options, int gpu)
{
    // The runtime would round the factors of an f32 product to tf32. Only later versions have an option for that.
    setenv("NVIDIA_TF32_OVERRIDE", "0", 1);
    const OrtApi& api = Ort::GetApi();
    const auto cuda = providerOptions(api.CreateCUDAProviderOptions, api.ReleaseCUDAProviderOptions);
    const std::string number = std::to_string(gpu);
    const char* key = "device_id";
    const char* value = number.c_str();
    Ort::ThrowOnError(api.UpdateCUDAProviderOptions(cuda.get(), &key, &value, 1));
    options.AppendExecutionProvider_CUDA_V2(*cuda);
}

/// Nodes that a provider lacks go to the next one, and last to the CPU's.
void appendProvider(Ort::SessionOptions& options, const SessionSettings& settings)
{
    const OrtApi& api = Ort::GetApi();
    const std::string& device = settings.device;
    if (device == "tensorrt") {
        options.AppendExecutionProvider_TensorRT_V2(
            *providerOptions(api.CreateTensorRTProviderOptions, api.ReleaseTensorRTProviderOptions));
    }
    if (const std::optional<int> gpu = gpuNumberOf(device)) {
        appendCuda(options, *gpu);
    } else if (device == "dnnl") {
        options.AppendExecutionProvider_Dnnl(
            *providerOptions(api.CreateDnnlProviderOptions, api.ReleaseDnnlProviderOptions));
    } else if (device == "xnnpack") {
        options.AppendExecutionProvider("XNNPACK", {{"intra_op_num_threads", std::to_string(settings.threads)}});
    } else if (device == "openvino") {
        options.AppendExecutionProvider("OpenVINO", {{"num_of_threads", std::to_string(settings.threads)}});
    } else {
        for (const std::string& provider : offeredProviders()) {
            if (lowerCase(provider) == device)
                options.AppendExecutionProvider(provider);
        }
    }
}

} // namespace

std::vector<std::string> modeNames()
{
    std::vector<std::string> names;
    names.reserve(optimisationLevels.size());
    for (const OptimisationLevel& level : optimisationLevels)
        names.emplace_back(level.mode);
    return names;
}

std::string levelNameOf(const std::string& mode)
{
    return std::string(levelOf(mode).name);
}

std::vector<std::string> offeredProviders()
{
    std::vector<std::string> names = Ort::GetAvailableProviders();
    for (std::string& name : names)
        name = name.substr(0, name.rfind("ExecutionProvider"));
    std::erase(names, "Azure");
    return names;
}

std::vector<Device> offeredDevices()
{
    const std::vector<std::string> providers = offeredProviders();
    const std::vector<Device> gpus = std::ranges::count(providers, "CUDA") > 0 ? cudaDevices() : std::vector<Device>();
    std::vector<Device> devices{{.id = std::string(cpuDevice)}};
    devices.insert(devices.end(), gpus.begin(), gpus.end());
    for (const std::string& provider : providers) {
        const std::string id = lowerCase(provider);
        if (id != cpuDevice && provider != "CUDA" && (!gpuNumberOf(id) || !gpus.empty()))
            devices.push_back({.id = id, .name = provider, .canEvictCaches = false});
    }
    return devices;
}

std::optional<int> gpuNumberOf(const std::string& device)
{
    if (isGpu(device))
        return std::stoi(device.substr(everyGpu.size() + 1));
    return device == "tensorrt" ? std::optional(0) : std::nullopt;
}

Ort::SessionOptions commonOptions()
{
    Ort::SessionOptions options;
    // The first session sets this for the calling thread, one way or the other.
    options.AddConfigEntry("session.set_denormal_as_zero", "1");
    options.AddConfigEntry("session.load_model_format", "ONNX");
    return options;
}

Ort::SessionOptions optionsFor(const SessionSettings& settings)
{
    Ort::SessionOptions options = commonOptions();
    options.SetGraphOptimizationLevel(levelOf(settings.mode).level);
    if (settings.profileFolder.empty())
        options.DisablePerSessionThreads();
    if (!settings.isTimed)
        options.DisableCpuMemArena().DisableMemPattern().AddConfigEntry("session.disable_prepacking", "1");
    try {
        if (settings.device != cpuDevice)
            appendProvider(options, settings);
    } catch (const Ort::Exception& error) {
        throw unsupported(Message("The provider for %1 cannot start: %2")
                              .arg(settings.device, failureOf(error, reasons::libraryError).reason().detail));
    }
    return options;
}

} // namespace layerbench::ort
