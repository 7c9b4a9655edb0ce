/// The kernel of every op: lists of primitives that are created and bound once, so that a call only runs them.
#pragma once

#include "backends/onednn/program/epilogue.h"

#include <algorithm>
#include <deque>

namespace layerbench::onednn {

/// The kinds of implementation that oneDNN falls back through, from the slowest.
enum class Grade { Missing, Reference, Gemm, Specialized };
Grade gradeOf(const dnnl::primitive_desc_base& description);
/// The last argument of a description that may come out as Grade::Missing, instead of throwing.
inline constexpr bool mayBeMissing = true;

/// How often an operand changes, and so how often it has to be converted.
enum class Changes { EachRound, EachCall, Never };
inline Changes changesOf(const KernelTensors& tensors, std::size_t input)
{
    return tensors.isConstant(input) ? Changes::Never : Changes::EachCall;
}

/// One thread's part of some items.
struct Share
{
    Index number = 0;
    Index first = 0;
    Index count = 0;
};

class Program : public Kernel
{
public:
    using Step = std::function<void(Index round)>;

    Program(dnnl::stream stream, Precision precision)
        : m_stream(std::move(stream)), m_engine(m_stream.get_engine()), m_precision(precision)
    {
    }

    const dnnl::engine& engine() const { return m_engine; }
    /// In the precision of the op's tensors.
    Layout dense(const Shape& shape) const { return denseLayout(shape, m_precision); }
    bool isSinglePrecision() const { return m_precision == Precision::f32; }
    /// Throws oneDNN's `unimplemented` in a half type, so that the whole op is widened instead.
    void requireSinglePrecision() const;

    /// Memory that lives as long as the program. An absent layout gives an absent view.
    View allocate(const Layout& layout);
    View allocate(const Shape& shape) { return allocate(dense(shape)); }
    /// Filled now, and not again by calls.
    View constant(const Layout& layout, std::vector<float> elements);
    View filled(const Layout& layout, float value);
    View filled(const Shape& shape, float value) { return filled(dense(shape), value); }

    /// The same elements in another layout, converted by each call unless they have it already.
    View converted(const View& view, const Layout& layout);
    /// Likewise, but no more often than they change: before a repetition, or only now.
    View convertedWeights(const View& view, const Layout& layout, Changes changes);
    /// Copies a weight into other memory now, and never reads it again.
    void takeIn(const View& weights, const View& destination);
    /// Where a primitive that needs `layout` writes, for addCopy() to take to `destination`: if possible, just there.
    View staged(const View& destination, const Layout& layout);

    void add(const dnnl::primitive_desc_base& description, const Operands& operands);
    /// Does nothing when both are the same memory, or when the destination is absent.
    void addCopy(const View& source, const View& destination);
    /// Of a view that is dense, or a matrix with gaps between its rows.
    void addClear(const View& view);
    /// It needs single precision.
    void addHostLoop(Step loop);
    void addHostLoopOfAnyType(Step loop);

    /// What `addSteps` adds runs `rounds` times, on views that shift. It does not nest.
    void repeat(Index rounds, const std::function<void()>& addSteps);
    bool isRepeating() const { return m_beforeRounds != nullptr; }
    /// Each thread runs steps of its own, on primitives that start no others: so it waits for nobody, and its
    /// intermediate results stay in its own cache. There must be an item for each thread.
    void shareOut(Index items, const std::function<void(Share)>& addSteps);

    /// Say which of the two passes the next steps belong to.
    void beginForward() { m_steps = &m_forward; }
    void beginBackward() { m_steps = &m_backward; }
    /// Says that the primitives are not oneDNN's own for this op.
    void markComposed() { m_composed = true; }
    /// Says that the steps write the result of one of a chain's gradient sums.
    void takeOver(const BoundOp& sum) { m_takenSum = sum.tensors.output; }
    void setQuantizedMath(QuantizedMath math) { m_quantizedMath = math; }
    bool usesReference() const { return m_usesReference; }

    void forward() override;
    void backward() override;
    bool takesOver(const BoundOp& sum) const override { return sum.tensors.output == m_takenSum; }
    bool hasPacked(const Tensor& input) const override { return std::ranges::count(m_packed, &hostBuffer(input)) > 0; }
    KernelName implementation() const override;
    std::optional<QuantizedMath> quantizedMath() const override { return m_quantizedMath; }

private:
    /// One serves all primitives of a thread, since they run one at a time.
    struct Scratchpad
    {
        HostBuffer buffer;
        std::size_t bytes = 0;
    };

    Step bind(const dnnl::primitive_desc_base& description, Operands operands);
    void convertNow(const Layout& layout, void* source, const View& destination);
    Step copying(const View& source, const View& destination);
    std::vector<Step> collect(const std::function<void()>& addSteps);

    dnnl::stream m_stream;
    dnnl::engine m_engine;
    Precision m_precision;
    std::deque<HostBuffer> m_buffers;
    std::map<Index, Scratchpad> m_scratchpads; ///< by the number of the share
    Index m_share = 0;
    std::vector<Step> m_forward;
    std::vector<Step> m_backward;
    std::vector<Step>* m_steps = &m_forward;
    std::vector<Step>* m_beforeRounds = nullptr;
    std::vector<std::string> m_names;
    std::vector<const HostBuffer*> m_packed; ///< what was converted once, as a whole
    const Tensor* m_takenSum = nullptr;
    std::optional<QuantizedMath> m_quantizedMath;
    bool m_composed = false;
    int m_hostLoops = 0;
    int m_primitives = 0; ///< without reorders
    bool m_hasProduct = false;
    bool m_reorders = false;
    bool m_usesReference = false;
};

} // namespace layerbench::onednn
