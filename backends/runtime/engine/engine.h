/// What a compute library has to provide so that the shared executor can run graphs on it.
#pragma once

#include "backends/runtime/engine/kernel_name.h"
#include "core/graph/graph.h"
#include "core/protocol/messages.h"

#include <algorithm>
#include <functional>
#include <memory>

namespace layerbench {

/// Storage that only its engine can look into, dense and row-major.
class Tensor
{
public:
    /// For a contender that computes in `type`.
    Tensor(TensorInfo info, DataType type) : m_info(std::move(info)), m_dataType(m_info.storageIn(type)) {}
    Tensor(const Tensor&) = delete;
    Tensor& operator=(const Tensor&) = delete;
    virtual ~Tensor() = default;

    const TensorInfo& info() const { return m_info; }
    const Shape& shape() const { return m_info.shape; }
    Index size() const { return elementCount(m_info.shape); }
    DataType dataType() const { return m_dataType; }
    std::size_t byteSize() const { return bytesOf(m_dataType, size()); }

private:
    TensorInfo m_info;
    DataType m_dataType;
};

enum class Mode {
    Eager, ///< op by op, with nothing converted ahead, into tensors that are allocated in each call
    Graph, ///< planned once
    Fused, ///< planned once, and with neighbouring ops merged
};
inline constexpr auto modeNames = enumNames<Mode>("eager", "graph", "fused");

/// The tensors of one op. They outlive its kernel, and none of the written ones shares storage with another,
/// except that an optimizer has element-wise ops write over their first input, and as Engine::addsInPlace() says.
/// In a model's inference, the outputs of the ops in one fused chain may all share their storage.
/// A quantised kernel comes as words, which hold what QuantizedKernel::packed() gives.
/// In eager mode, all but the case's inputs, weights and upstream gradient move from call to call.
struct KernelTensors
{
    std::vector<Tensor*> inputs; ///< in the order that core/graph/ops.h gives
    Tensor* output = nullptr;
    Tensor* outputGradient = nullptr;    ///< null in the forward pass
    std::vector<Tensor*> inputGradients; ///< one per input; null for those that the kernel need not write
    Mode mode = Mode::Graph;

    bool training() const { return outputGradient != nullptr; }
    std::vector<Shape> inputShapes() const
    {
        std::vector<Shape> shapes(inputs.size());
        std::ranges::transform(inputs, shapes.begin(), &Tensor::shape);
        return shapes;
    }
    /// Whether a kernel may convert this input once, when it is created. All other converting is on the clock.
    bool isConstant(std::size_t input) const
    {
        return mode != Mode::Eager && !training() && inputs[input]->info().role == TensorRole::Weight;
    }
};

/// Of one weight's step in one pass, all flat and in single precision. Without the moments it is that of SGD, and with
/// them that of Adam, at the rate that the tensor of one element holds.
struct UpdateTensors
{
    Tensor* weight = nullptr;
    Tensor* gradient = nullptr; ///< may move from call to call
    Tensor* first = nullptr;
    Tensor* second = nullptr;
    Tensor* rate = nullptr;
};

struct BoundOp
{
    Op op;
    KernelTensors tensors;
    /// What the executor runs after its backward pass: each adds a gradient from later ops, and one of this op's.
    std::vector<BoundOp> gradientSums;
};

/// One op, bound to its tensors. It owns whatever forward() saves for backward().
class Kernel
{
public:
    Kernel() = default;
    Kernel(const Kernel&) = delete;
    Kernel& operator=(const Kernel&) = delete;
    virtual ~Kernel() = default;

    /// Overwrites the output.
    virtual void forward() = 0;
    /// Overwrites the input gradients and leaves the output gradient as it is. Follows forward(), in training only.
    virtual void backward() = 0;
    /// Of a noise op: the key that the next call goes on from, as core/graph/seeded_draws.h has it.
    virtual void setDrawKey(std::uint64_t /*key*/) {}
    /// Whether a fused kernel writes the result of one of its chain's gradient sums by itself.
    virtual bool takesOver(const BoundOp& /*sum*/) const { return false; }
    /// Whether it has made a copy of this constant input, and so never reads it again.
    virtual bool hasPacked(const Tensor& /*input*/) const { return false; }
    /// The library's name for what runs.
    virtual KernelName implementation() const = 0;
    /// Of a quantised product.
    virtual std::optional<QuantizedMath> quantizedMath() const { return std::nullopt; }
    /// Why its time may not be the library's best.
    virtual std::optional<Reason> warning() const { return std::nullopt; }
};

/// Of one call, in nanoseconds.
struct DeviceTime
{
    double running = 0;  ///< by the device's own clock, with all of the work queued beforehand
    double queueing = 0; ///< on the host

    /// The two overlap from one call to the next.
    double inLoop() const { return std::max(running, queueing); }
};

/// A library, opened on one device with one thread count. Its methods may throw Failure or any std::exception.
class Engine
{
public:
    Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    /// Names the case and pass that the next kernels belong to. It is the same in every round.
    virtual void beginCase(const std::string& /*title*/) {}

    virtual std::unique_ptr<Tensor> allocate(const TensorInfo& info) = 0;
    /// The storage of `tensor` under another shape of no more elements, also after that has been renewed.
    virtual std::unique_ptr<Tensor> view(const Tensor& tensor, const TensorInfo& info) = 0;
    /// In eager mode, before a kernel writes the tensor: gives up its storage, and allocates anew.
    virtual void renew(Tensor& /*tensor*/) {}
    /// Frees the storage of a tensor that nothing will use again.
    virtual void discard(Tensor& /*tensor*/) {}
    /// These two copy the whole tensor, dense, row-major and in its own data type, and return when that is done.
    virtual void upload(Tensor& tensor, std::span<const std::byte> bytes) = 0;
    virtual void download(const Tensor& tensor, std::span<std::byte> bytes) = 0;

    /// The weights have been uploaded by now. Throws unsupported() for an op that the library cannot run.
    virtual std::unique_ptr<Kernel> createKernel(const Op& op, const KernelTensors& tensors) = 0;

    /// In fused mode: one kernel for two or more ops, or null if the library cannot merge just these. Each op's output
    /// is read by the next op alone, and once, so the kernel may leave those tensors and their gradients unwritten.
    virtual std::unique_ptr<Kernel> createFusedKernel(std::span<const BoundOp> /*chain*/) { return nullptr; }

    /// Whether a chain of this op and a sum may be given an output that has the storage of the sum's other operand.
    virtual bool addsInPlace(const Op& /*first*/) const { return false; }

    /// Whether a model's inference is faster a few examples at a time. Only then are these two called, with a tensor
    /// and one of its equal slices along the first axis.
    virtual bool gainsBySlices() const { return false; }
    virtual void readSlice(const Tensor& /*whole*/, Index /*number*/, Tensor& /*slice*/) {}
    virtual void writeSlice(const Tensor& /*slice*/, Index /*number*/, Tensor& /*whole*/) {}

    /// Its forward() takes the step.
    virtual std::unique_ptr<Kernel> createUpdate(const UpdateTensors& /*tensors*/)
    {
        throw unsupported("It has no optimizer.");
    }
    /// The same for all weights at once, or null where a kernel for each does as well.
    virtual std::unique_ptr<Kernel> createJointUpdate(std::span<const UpdateTensors> /*weights*/) { return nullptr; }

    /// Turns all launches of one call into what is timed. A GPU engine captures them here, to replay them.
    virtual std::function<void()> record(std::function<void()> launches) { return launches; }
    /// Returns when the device has finished all work.
    virtual void synchronize() {}
    virtual bool hasDeviceClock() const { return false; }
    /// Makes up to so many calls, and waits for them. Gives nothing where they cannot all be queued beforehand.
    virtual std::optional<DeviceTime> timeOnDevice(const std::function<void()>& /*call*/, Index /*calls*/)
    {
        return std::nullopt;
    }
    /// Why the samples that were just taken may mislead.
    virtual std::optional<Reason> warning() { return std::nullopt; }

    /// A function that empties the caches, and that the engine outlives. `hostBytes` is what the CPU's caches need.
    virtual std::function<void()> cacheEvictor(std::int64_t hostBytes) = 0;
};

struct EngineSettings
{
    Contender contender;
    std::vector<int> cpus;
    std::string scratchFolder; ///< this contender's own, kept from round to round; may be empty
};

struct Backend
{
    std::function<Description()> describe;
    std::function<std::unique_ptr<Engine>(const EngineSettings&)> open;
    std::string level; ///< where the library is compiled once per instruction level; every result names it
};

} // namespace layerbench
