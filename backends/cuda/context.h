/// One opened GPU: the stream that all work goes to, its memory, and the library state that kernels share.
#pragma once

#include "backends/cuda/handles.h"

#include <span>

namespace layerbench::cuda {

/// Starts on a 256-byte boundary.
using DeviceMemory = Handle<void*, cudaFree>;

class Context
{
public:
    /// What NVIDIA recommends for cuBLAS from Hopper on; older cards use less.
    static constexpr std::size_t workspaceBytes = std::size_t{32} << 20;

    explicit Context(int device);

    /// Directs this thread's CUDA calls to the device.
    void makeCurrent() const;

    /// Null for no bytes.
    DeviceMemory allocate(std::size_t bytes) const;
    /// These two wait for earlier work on the stream, and return when the copy is done.
    void upload(void* target, std::span<const std::byte> bytes) const;
    void download(const void* source, std::span<std::byte> bytes) const;
    /// Errors of the kernels that were queued surface here.
    void synchronize() const;

    cudaStream_t stream() const { return m_stream.get(); }
    cublasLtHandle_t cublasLt() const { return m_cublasLt.get(); }
    /// One serves all kernels, since the stream runs them one after the other.
    void* workspace() const { return m_workspace.get(); }

private:
    using Stream = Handle<cudaStream_t, cudaStreamDestroy>;
    using CublasLt = Handle<cublasLtHandle_t, cublasLtDestroy>;

    int m_device;
    Stream m_stream;
    CublasLt m_cublasLt;
    DeviceMemory m_workspace;
};

} // namespace layerbench::cuda
