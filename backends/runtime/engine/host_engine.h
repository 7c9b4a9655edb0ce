/// The part of an engine that all libraries on the CPU share: tensors in ordinary memory.
#pragma once

#include "backends/runtime/engine/engine.h"

namespace layerbench {

/// Uninitialised memory on a cache-line boundary. Throws std::bad_alloc.
class HostBuffer
{
public:
    HostBuffer() = default;
    explicit HostBuffer(std::size_t bytes);

    template <typename Element = float>
    Element* data() const
    {
        return static_cast<Element*>(m_memory.get());
    }

private:
    struct Release
    {
        void operator()(void* memory) const;
    };
    std::unique_ptr<void, Release> m_memory;
};

class HostEngine : public Engine
{
public:
    explicit HostEngine(DataType type = DataType::F32) : m_dataType(type) {}

    DataType dataType() const { return m_dataType; }

    std::unique_ptr<Tensor> allocate(const TensorInfo& info) override;
    std::unique_ptr<Tensor> view(const Tensor& tensor, const TensorInfo& info) override;
    void renew(Tensor& tensor) override;
    void discard(Tensor& tensor) override;
    void upload(Tensor& tensor, std::span<const std::byte> bytes) override;
    void download(const Tensor& tensor, std::span<std::byte> bytes) override;
    bool gainsBySlices() const override { return true; }
    void readSlice(const Tensor& whole, Index number, Tensor& slice) override;
    void writeSlice(const Tensor& slice, Index number, Tensor& whole) override;
    std::function<void()> cacheEvictor(std::int64_t hostBytes) override;

    /// Runs `work`, which does not throw, once on each of the threads that compute.
    virtual void onEveryThread(const std::function<void(int thread, int threads)>& work) { work(0, 1); }

private:
    DataType m_dataType;
};

std::unique_ptr<Tensor> hostTensor(const TensorInfo& info, DataType type);

/// The dense, row-major storage of a tensor in ordinary memory. The reference stays valid when the
/// tensor is renewed, but what its data() gave does not.
const HostBuffer& hostBuffer(const Tensor& tensor);

} // namespace layerbench
