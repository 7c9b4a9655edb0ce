#include "backends/cuda/context.h"

#include "core/text/message.h"

namespace layerbench::cuda {

Context::Context(int device, DataType type) : m_device(device), m_type(type)
{
    check(cudaSetDevice(device), "cudaSetDevice");
    m_stream = create<Stream>("cudaStreamCreateWithFlags", cudaStreamCreateWithFlags, cudaStreamNonBlocking);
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
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "cudaMemGetInfo");
    return free / 4;
}

} // namespace layerbench::cuda
