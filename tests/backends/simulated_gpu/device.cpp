#include "tests/backends/simulated_gpu/device.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <iostream>
#include <map>
#include <utility>

using Work = std::vector<std::pair<std::function<void()>, layerbench::simulated::Ticks>>;

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name): the names are
// CUDA's.
struct CUstream_st
{
    std::optional<Work> captured;
    const volatile int* releaseFlag = nullptr; ///< while it is held
    std::chrono::duration<double> clock{};
};
struct CUgraph_st
{
    Work work;
};
struct CUgraphExec_st
{
    Work work;
};
struct CUevent_st
{
    std::chrono::duration<double> time;
};

namespace layerbench::simulated {
namespace {

/// On each side of an allocation. As a number of any type it is NaN, and so is memory that was never written.
constexpr std::size_t margin = 256;
constexpr int blank = 0xff;

std::map<const std::byte*, std::size_t> allocations;
cudaError_t stickyError = cudaSuccess;
bool isCapturing = false;

std::size_t capacity()
{
    return std::size_t{1} << (behaves("small") ? 26 : 34);
}

cudaError_t runNow(const std::function<void()>& work)
{
    try {
        if (stickyError == cudaSuccess)
            work();
    } catch (const std::exception& error) {
        std::cerr << "Simulated GPU: " << error.what() << '\n';
        stickyError = cudaErrorIllegalAddress;
    }
    return cudaSuccess;
}

void runOn(CUstream_st& stream, const Work& work)
{
    if (!stream.releaseFlag)
        stream.clock += launchLatency;
    for (const auto& [step, time] : work) {
        stream.clock += time;
        if (step && (!stream.releaseFlag || behaves("diligent")))
            runNow(step);
    }
}

/// Once for the whole process.
bool takeExclusiveGpu(const char* lockFile)
{
    static const int lock = open(lockFile, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    static const bool isTaken = flock(lock, LOCK_EX | LOCK_NB) == 0 && write(lock, "x", 1) == 1;
    return isTaken;
}

cudaError_t allocate(void** memory, std::size_t bytes)
{
    if (isCapturing || stickyError != cudaSuccess)
        return isCapturing ? cudaErrorStreamCaptureUnsupported : stickyError;
    if (counts().liveBytes + bytes > capacity())
        return cudaErrorMemoryAllocation;
    auto* start = static_cast<std::byte*>(::operator new(bytes + 2 * margin, std::align_val_t{margin})) + margin;
    std::memset(start - margin, blank, margin + (bytes < (1 << 24) ? bytes : 0));
    std::memset(start + bytes, blank, margin);
    allocations[start] = bytes;
    ++counts().allocations;
    counts().liveBytes += bytes;
    *memory = start;
    return cudaSuccess;
}

bool areMarginsBlank(const std::byte* start, std::size_t bytes)
{
    const auto isBlank = [](const std::byte* first) {
        return std::count(first, first + margin, std::byte{blank}) == margin;
    };
    return isBlank(start - margin) && isBlank(start + bytes);
}

cudaError_t release(void* memory)
{
    auto* start = static_cast<std::byte*>(memory);
    const std::size_t bytes = allocations.at(start);
    runNow([&] { require(areMarginsBlank(start, bytes), "Something was written beside an allocation."); });
    allocations.erase(start);
    counts().liveBytes -= bytes;
    ::operator delete(start - margin, std::align_val_t{margin});
    return cudaSuccess;
}

template <typename Visit>
void forEachOffset(const Elements& elements, const void* memory, Visit visit)
{
    const Index count = elementCount(elements.shape);
    requireAllocated(memory, (stridedOffset(count - 1, elements.shape, elements.strides) + 1) * bytesOf(elements.type));
    for (Index position = 0; position < count; ++position)
        visit(position, stridedOffset(position, elements.shape, elements.strides));
}

} // namespace

bool behaves(std::string_view word)
{
    const char* words = std::getenv("SIMULATED_GPU");
    return words && std::string_view(words).find(word) != std::string_view::npos;
}

Counts& counts()
{
    static Counts all;
    return all;
}

Ticks libraryTime()
{
    return Ticks(behaves("sluggish") ? 1000 : 2);
}

cudaError_t hold(cudaStream_t stream, const volatile int* isReleased)
{
    ++counts().holds;
    stream->releaseFlag = *isReleased == 0 ? isReleased : nullptr;
    return stickyError;
}

cudaError_t enqueue(cudaStream_t stream, double operations, std::function<void()> work, Ticks time)
{
    if (!stream || stickyError != cudaSuccess)
        return stream ? stickyError : cudaErrorInvalidResourceHandle;
    ++counts().launches;
    if (operations > 4e9 || behaves("idle"))
        work = nullptr;
    if (stream->captured)
        stream->captured->emplace_back(std::move(work), time);
    else
        runOn(*stream, {{std::move(work), time}});
    return cudaSuccess;
}

void require(bool condition, const char* what)
{
    if (!condition)
        throw std::runtime_error(what);
}

void requireAllocated(const void* memory, std::size_t bytes)
{
    const auto* first = static_cast<const std::byte*>(memory);
    const auto next = allocations.upper_bound(first);
    require(bytes == 0 ||
                (next != allocations.begin() && first + bytes <= std::prev(next)->first + std::prev(next)->second),
            "An array does not lie within one allocation.");
}

Numbers Elements::read(const void* memory) const
{
    Numbers numbers(elementCount(shape));
    forEachOffset(*this, memory, [&](Index position, Index offset) {
        numbers[position] = type == DataType::F32
                                ? static_cast<const float*>(memory)[offset]
                                : valueOfHalf(type, static_cast<const std::uint16_t*>(memory)[offset]);
    });
    return numbers;
}

void Elements::write(void* memory, const Numbers& numbers, double alpha, double beta) const
{
    const Numbers before = beta == 0 ? Numbers(numbers.size()) : read(memory);
    forEachOffset(*this, memory, [&](Index position, Index offset) {
        const auto value = static_cast<float>(alpha * numbers.at(position) + beta * before[position]);
        if (type == DataType::F32)
            static_cast<float*>(memory)[offset] = value;
        else
            static_cast<std::uint16_t*>(memory)[offset] = halfBitsOf(type, value);
    });
}

Elements denseElements(DataType type, const Shape& shape)
{
    return {type, shape, broadcastStrides(shape, shape)};
}

} // namespace layerbench::simulated

using namespace layerbench::simulated;

cudaError_t cudaDriverGetVersion(int* version)
{
    *version = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int* count)
{
    *count = behaves("absent") ? 0 : 2;
    return *count == 0 ? cudaErrorNoDevice : cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device)
{
    *properties = {.totalGlobalMem = capacity(), .major = device == 0 ? 8 : 7, .minor = 5};
    std::ranges::copy(std::string_view(device == 0 ? "Simulated GPU" : "Second simulated GPU"), properties->name);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device)
{
    *value = attribute == cudaDevAttrL2CacheSize ? 1 << 18 : 1'500'000;
    if (attribute == cudaDevAttrComputeCapabilityMajor)
        *value = device == 0 ? 8 : 7;
    if (attribute == cudaDevAttrComputeMode)
        *value =
            device == 0 && std::getenv("SIMULATED_GPU_LOCK") ? cudaComputeModeExclusiveProcess : cudaComputeModeDefault;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetPCIBusId(char* address, int length, int device)
{
    std::snprintf(address, length, "0000:0%d:00.0", device);
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device)
{
    const char* lockFile = std::getenv("SIMULATED_GPU_LOCK");
    return device == 0 && lockFile && !takeExclusiveGpu(lockFile) ? cudaErrorDevicesUnavailable : cudaSuccess;
}

cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total)
{
    *total = capacity();
    *free = capacity() - counts().liveBytes;
    return cudaSuccess;
}

cudaError_t cudaMalloc(void** memory, std::size_t bytes)
{
    return allocate(memory, bytes);
}

cudaError_t cudaMallocHost(void** memory, std::size_t bytes)
{
    return allocate(memory, bytes);
}

cudaError_t cudaFree(void* memory)
{
    return release(memory);
}

cudaError_t cudaFreeHost(void* memory)
{
    return release(memory);
}

cudaError_t cudaMemcpyAsync(void* target, const void* source, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    counts().copies += kind == cudaMemcpyDeviceToDevice ? 0 : 1;
    return enqueue(stream, 0, [=] { std::memcpy(target, source, bytes); });
}

cudaError_t cudaMemsetAsync(void* memory, int value, std::size_t bytes, cudaStream_t stream)
{
    return enqueue(stream, 0, [=] {
        requireAllocated(memory, bytes);
        std::memset(memory, value, bytes);
    });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned /*flags*/)
{
    *stream = new CUstream_st;
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    delete stream;
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    if (const volatile int* flag = std::exchange(stream->releaseFlag, nullptr); flag && *flag == 0)
        return cudaErrorLaunchTimeout;
    return stream->captured ? cudaErrorStreamCaptureUnsupported : stickyError;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode /*mode*/)
{
    stream->captured.emplace();
    isCapturing = true;
    return cudaSuccess;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph)
{
    *graph = new CUgraph_st{std::exchange(stream->captured, {}).value_or(Work())};
    isCapturing = false;
    return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    delete graph;
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long /*flags*/)
{
    *executable = new CUgraphExec_st{graph->work};
    return cudaSuccess;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable)
{
    delete executable;
    return cudaSuccess;
}

cudaError_t cudaGraphUpload(cudaGraphExec_t /*executable*/, cudaStream_t /*stream*/)
{
    return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream)
{
    ++counts().replays;
    runOn(*stream, executable->work);
    return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned /*flags*/)
{
    *event = new CUevent_st;
    return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    delete event;
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    event->time = stream->clock;
    return stickyError;
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end)
{
    *milliseconds = std::chrono::duration<float, std::milli>(end->time - start->time).count();
    return *milliseconds < 0 ? cudaErrorNotReady : cudaSuccess;
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
