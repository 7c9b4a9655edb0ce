#include "backends/runtime/engine/host_engine.h"

#include "backends/runtime/engine/cache_evictor.h"

#include <cstring>
#include <new>

namespace layerbench {
namespace {

constexpr std::align_val_t cacheLine{64};

struct HostTensor : Tensor
{
    HostTensor(const TensorInfo& tensorInfo, DataType type)
        : Tensor(tensorInfo, type), buffer(std::make_shared<HostBuffer>(byteSize()))
    {
    }
    HostTensor(const TensorInfo& tensorInfo, const HostTensor& viewed)
        : Tensor(tensorInfo, viewed.dataType()), buffer(viewed.buffer)
    {
    }

    std::shared_ptr<HostBuffer> buffer;
};

} // namespace

HostBuffer::HostBuffer(std::size_t bytes) : m_memory(::operator new(bytes, cacheLine)) {}

void HostBuffer::Release::operator()(void* memory) const
{
    ::operator delete(memory, cacheLine);
}

std::unique_ptr<Tensor> HostEngine::allocate(const TensorInfo& info)
{
    return hostTensor(info, m_dataType);
}

std::unique_ptr<Tensor> HostEngine::view(const Tensor& tensor, const TensorInfo& info)
{
    return std::make_unique<HostTensor>(info, static_cast<const HostTensor&>(tensor));
}

void HostEngine::renew(Tensor& tensor)
{
    // The old result is still held while the new one is made, as in `y = layer(x)`.
    *static_cast<HostTensor&>(tensor).buffer = HostBuffer(tensor.byteSize());
}

void HostEngine::discard(Tensor& tensor)
{
    *static_cast<HostTensor&>(tensor).buffer = {};
}

void HostEngine::upload(Tensor& tensor, std::span<const std::byte> bytes)
{
    std::memcpy(hostBuffer(tensor).data<std::byte>(), bytes.data(), bytes.size());
}

void HostEngine::download(const Tensor& tensor, std::span<std::byte> bytes)
{
    std::memcpy(bytes.data(), hostBuffer(tensor).data<std::byte>(), bytes.size());
}

void HostEngine::readSlice(const Tensor& whole, Index number, Tensor& slice)
{
    upload(slice, {hostBuffer(whole).data<std::byte>() + number * slice.byteSize(), slice.byteSize()});
}

void HostEngine::writeSlice(const Tensor& slice, Index number, Tensor& whole)
{
    download(slice, {hostBuffer(whole).data<std::byte>() + number * slice.byteSize(), slice.byteSize()});
}

std::function<void()> HostEngine::cacheEvictor(std::int64_t hostBytes)
{
    return [evictor = std::make_shared<CacheEvictor>(*this, hostBytes)] { evictor->evict(); };
}

std::unique_ptr<Tensor> hostTensor(const TensorInfo& info, DataType type)
{
    return std::make_unique<HostTensor>(info, type);
}

const HostBuffer& hostBuffer(const Tensor& tensor)
{
    return *static_cast<const HostTensor&>(tensor).buffer;
}

} // namespace layerbench
