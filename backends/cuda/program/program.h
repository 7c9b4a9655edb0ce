/// The kernel of every op: lists of launches that are prepared once, so that a call only queues them.
#pragma once

#include "backends/cuda/device/context.h"
#include "backends/cuda/kernels/launch.h"
#include "backends/cuda/program/view.h"

namespace layerbench::cuda {

class Program : public Kernel
{
public:
    /// It is captured in CUDA Graphs, so it may only queue work on the context's stream.
    using Step = std::function<void()>;

    using Way = std::function<void()>;

    /// Programs with one subject do the same work, and so make the same choices.
    explicit Program(Context& context, std::string subject = {}) : m_context(context), m_question(std::move(subject)) {}

    Context& context() const { return m_context; }

    /// Memory that lives as long as the program, and starts as zeros.
    void* allocateBytes(std::size_t bytes);
    View allocate(const Shape& shape, DataType type);
    View allocate(const Shape& shape) { return allocate(shape, m_context.dataType()); }
    View allocateSingles(const Shape& shape) { return allocate(shape, DataType::F32); }

    template <typename Value>
    Value* uploaded(const std::vector<Value>& values)
    {
        void* memory = allocateBytes(std::span(values).size_bytes());
        m_context.upload(memory, std::as_bytes(std::span(values)));
        return static_cast<Value*>(memory);
    }

    void add(const OwnKernel& kernel);
    /// Calls the library once now, since only then does it tell whether it supports the call.
    void addCall(const std::string& name, Step call);
    /// Of a dense view.
    void addClear(const View& view);

    /// What `addSteps` adds runs now if `isConstant`, and otherwise in every call.
    void prepare(bool isConstant, const std::function<void()>& addSteps);
    /// Takes the first of the ways that works, and forgets what the others have added. The libraries do not always
    /// call their limits unsupported, so an error gives way too, and warning() then tells of it.
    void addFirstSupported(std::initializer_list<Way> ways);
    /// Likewise, but times all that work and takes the fastest. A way may make one such choice of its own.
    void addFastest(std::initializer_list<Way> ways);

    /// Say which of the two passes the next steps belong to.
    void beginForward() { m_state.isBackward = false; }
    void beginBackward() { m_state.isBackward = true; }
    /// Says that the library calls are not the library's own for this op.
    void markComposed() { m_state.isComposed = true; }
    /// Says that the steps read a copy of this weight, and never the weight itself.
    void setPacked(const Tensor& weight) { m_packed = &weight; }
    void setQuantizedMath(QuantizedMath math) { m_quantizedMath = math; }

    /// Says where in the device's memory the key of its draws lies.
    void setDrawKeyAddress(std::uint64_t* address) { m_drawKey = address; }

    void setDrawKey(std::uint64_t key) override { m_context.upload(m_drawKey, std::as_bytes(std::span(&key, 1))); }
    void forward() override;
    void backward() override;
    bool hasPacked(const Tensor& input) const override { return &input == m_packed; }
    KernelName implementation() const override;
    std::optional<QuantizedMath> quantizedMath() const override { return m_quantizedMath; }
    std::optional<Reason> warning() const override;

private:
    struct State
    {
        std::vector<std::shared_ptr<void>> memory;
        std::vector<Step> forward;
        std::vector<Step> backward;
        std::vector<std::string> calls;
        std::vector<std::string> ownKernels;
        bool isBackward = false;
        bool isComposed = false;
    };

    void addStep(Step step);
    /// Gives what the work throws, if another way may still be tried, and then leaves the state as it was.
    std::exception_ptr failureOf(const Way& work);
    [[noreturn]] void giveUp(const std::exception_ptr& last) const;
    /// A call of the steps that a way has added to the present ones, as the mode would make it. It has run once.
    Step trialOf(const State& with) const;

    Context& m_context;
    std::string m_question; ///< the subject, and the ways that lead to the present choice
    State m_state;
    std::vector<std::string> m_errors; ///< of the ways that were given up
    std::exception_ptr m_lackOfMemory; ///< of one of them
    bool m_hasLeftOutWays = false;
    bool m_runsNow = false;
    const Tensor* m_packed = nullptr;
    std::optional<QuantizedMath> m_quantizedMath;
    std::uint64_t* m_drawKey = nullptr;
};

} // namespace layerbench::cuda
