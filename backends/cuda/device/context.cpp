#include "backends/cuda/device/context.h"

#include "backends/cuda/driver/description.h"
#include "core/text/message.h"

namespace layerbench::cuda {
namespace {

struct MemoryBytes
{
    std::size_t free = 0;
    std::size_t total = 0;
};

MemoryBytes memoryNow()
{
    MemoryBytes bytes;
    check(cudaMemGetInfo(&bytes.free, &bytes.total), "cudaMemGetInfo");
    return bytes;
}

} // namespace

Context::Stream Context::streamOn(int device)
{
    check(cudaSetDevice(device), "cudaSetDevice");
    return create<Stream>("cudaStreamCreateWithFlags", cudaStreamCreateWithFlags, cudaStreamNonBlocking);
}

Context::Context(const EngineSettings& settings)
    : m_device(deviceNumber(settings.contender.device)),
      m_type(dataTypeNamed(settings.contender.dataType)),
      m_replays(settings.contender.mode != modeNames.of(Mode::Eager)),
      m_choices(settings.scratchFolder),
      m_stream(streamOn(m_device)),
      m_stopwatch(stream())
{
    m_cublasLt = create<CublasLt>("cublasLtCreate", cublasLtCreate);
    m_cudnn = create<Cudnn>("cudnnCreate", cudnnCreate);
    check(cudnnSetStream(cudnn(), stream()), "cudnnSetStream");
    m_workspace = allocate(productWorkspaceBytes);
}

DeviceMemory Context::allocate(std::size_t bytes) const
{
    if (bytes == 0)
        return {};
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes), Message("cudaMalloc of %1 bytes").arg(bytes));
    return DeviceMemory(memory);
}

std::shared_ptr<const DeviceMemory> Context::workspaceOf(std::size_t bytes)
{
    std::shared_ptr<DeviceMemory> workspace = m_sharedWorkspace.lock();
    if (!workspace) {
        m_sharedWorkspace = workspace = std::make_shared<DeviceMemory>();
        m_sharedWorkspaceBytes = 0;
    }
    if (bytes > m_sharedWorkspaceBytes) {
        DeviceMemory larger = allocate(bytes);
        synchronize();
        *workspace = std::move(larger);
        m_sharedWorkspaceBytes = bytes;
    }
    return workspace;
}

// Plain cudaMemcpy would use the default stream, which has no order with a non-blocking one.
void Context::upload(void* target, std::span<const std::byte> bytes) const
{
    check(cudaMemcpyAsync(target, bytes.data(), bytes.size(), cudaMemcpyDefault, stream()), "cudaMemcpyAsync");
    synchronize();
}

void Context::download(const void* source, std::span<std::byte> bytes) const
{
    check(cudaMemcpyAsync(bytes.data(), source, bytes.size(), cudaMemcpyDefault, stream()), "cudaMemcpyAsync");
    synchronize();
}

void Context::synchronize() const
{
    check(cudaStreamSynchronize(stream()), "cudaStreamSynchronize");
}

std::size_t searchWorkspaceLimit()
{
    return memoryNow().free / 4;
}

bool isMemoryAmple()
{
    const auto [free, total] = memoryNow();
    return free > total / 2;
}

} // namespace layerbench::cuda
