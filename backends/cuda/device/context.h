/// One opened GPU: the stream that all work goes to, its memory, and the library state that kernels share.
#pragma once

#include "backends/cuda/device/choices.h"
#include "backends/cuda/device/stopwatch.h"
#include "core/graph/data_type.h"

#include <span>

namespace layerbench::cuda {

/// Starts on a 256-byte boundary.
using DeviceMemory = Handle<void*, cudaFree>;

struct GraphPlan;

class Context
{
public:
    /// What NVIDIA recommends for cuBLAS from Hopper on; older cards use less.
    static constexpr std::size_t productWorkspaceBytes = std::size_t{32} << 20;

    /// Directs all CUDA calls of this thread to the device.
    explicit Context(const EngineSettings& settings);

    int device() const { return m_device; }
    /// That of tensors.
    DataType dataType() const { return storedAs(m_type); }
    bool allowsTf32() const { return m_type == DataType::Tf32; }

    /// Whether the launches of a call are captured once, and then replayed.
    bool replays() const { return m_replays; }

    /// Null for no bytes.
    DeviceMemory allocate(std::size_t bytes) const;
    /// These two wait for earlier work on the stream, and return when the copy is done.
    void upload(void* target, std::span<const std::byte> bytes) const;
    void download(const void* source, std::span<std::byte> bytes) const;
    /// Errors of the kernels that were queued surface here.
    void synchronize() const;

    cudaStream_t stream() const { return m_stream.get(); }
    cublasLtHandle_t cublasLt() const { return m_cublasLt.get(); }
    cudnnHandle_t cudnn() const { return m_cudnn.get(); }
    const Stopwatch& stopwatch() const { return m_stopwatch; }
    Choices& choices() { return m_choices; }
    /// cuDNN's, by what they compute.
    std::map<std::string, std::weak_ptr<const GraphPlan>>& graphPlans() { return m_graphPlans; }

    /// Of productWorkspaceBytes. One serves all kernels, since the stream runs them one after the other.
    void* workspace() const { return m_workspace.get(); }
    /// Another, which is freed with the last kernel that shares it. This can move its memory, so it is for set-up,
    /// before any CUDA Graph of the case is recorded.
    std::shared_ptr<const DeviceMemory> workspaceOf(std::size_t bytes);

private:
    using Stream = Handle<cudaStream_t, cudaStreamDestroy>;
    using CublasLt = Handle<cublasLtHandle_t, cublasLtDestroy>;
    using Cudnn = Handle<cudnnHandle_t, cudnnDestroy>;

    static Stream streamOn(int device);

    int m_device;
    DataType m_type;
    bool m_replays;
    Choices m_choices;
    Stream m_stream;
    Stopwatch m_stopwatch;
    CublasLt m_cublasLt;
    Cudnn m_cudnn;
    DeviceMemory m_workspace;
    std::weak_ptr<DeviceMemory> m_sharedWorkspace;
    std::size_t m_sharedWorkspaceBytes = 0;
    std::map<std::string, std::weak_ptr<const GraphPlan>> m_graphPlans;
};

/// A search does not try the algorithms that need more memory than this.
std::size_t searchWorkspaceLimit();
/// Whether half of it is free. A faster way must not take what a model's later kernels cannot do without.
bool isMemoryAmple();

} // namespace layerbench::cuda
