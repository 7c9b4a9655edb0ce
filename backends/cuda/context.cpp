#include "backends/cuda/context.h"

#include "core/text/message.h"

namespace layerbench::cuda {

Context::Context(int device) : m_device(device)
{
    makeCurrent();
    m_stream = create<Stream>("cudaStreamCreateWithFlags", cudaStreamCreateWithFlags, cudaStreamNonBlocking);
    m_cublasLt = create<CublasLt>("cublasLtCreate", cublasLtCreate);
    m_workspace = allocate(workspaceBytes);
}

void Context::makeCurrent() const
{
    check(cudaSetDevice(m_device), "cudaSetDevice");
}

DeviceMemory Context::allocate(std::size_t bytes) const
{
    if (bytes == 0)
        return {};
    makeCurrent();
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes), Message("cudaMalloc of %1 bytes").arg(bytes));
    return DeviceMemory(memory);
}

// Plain cudaMemcpy would use the default stream, which has no order with a non-blocking one.
void Context::upload(void* target, std::span<const std::byte> bytes) const
{
    check(cudaMemcpyAsync(target, bytes.data(), bytes.size(), cudaMemcpyHostToDevice, stream()), "cudaMemcpyAsync");
    synchronize();
}

void Context::download(const void* source, std::span<std::byte> bytes) const
{
    check(cudaMemcpyAsync(bytes.data(), source, bytes.size(), cudaMemcpyDeviceToHost, stream()), "cudaMemcpyAsync");
    synchronize();
}

void Context::synchronize() const
{
    check(cudaStreamSynchronize(stream()), "cudaStreamSynchronize");
}

} // namespace layerbench::cuda
