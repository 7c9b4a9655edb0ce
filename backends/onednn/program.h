/// The kernel of every op: lists of primitives that are bound to their memory once, so that a call only runs them.
#pragma once

#include "backends/onednn/view.h"
#include "backends/runtime/host_engine.h"

namespace layerbench::onednn {

/// A DNNL_ARG_ constant and its memory. Absent ones are skipped.
using Operands = std::vector<std::pair<int, View>>;

/// Every primitive is described with these, since Program provides the scratchpad.
dnnl::primitive_attr attributes(const dnnl::post_ops& postOps = {});

/// The kinds of implementation that oneDNN falls back through, from the slowest.
enum class Grade { Reference, Gemm, Specialized };
Grade gradeOf(const dnnl::primitive_desc_base& description);

class Program : public Kernel
{
public:
    explicit Program(dnnl::stream stream) : m_stream(std::move(stream)), m_engine(m_stream.get_engine()) {}

    const dnnl::engine& engine() const { return m_engine; }

    /// Memory that lives as long as the program. An absent layout gives an absent view.
    View allocate(const Layout& layout);
    View allocate(const Shape& shape) { return allocate(denseLayout(shape)); }
    /// Filled now, and not again by calls.
    View filled(const Shape& shape, float value);

    /// The same elements in another layout, converted by each call unless they have it already.
    View converted(const View& view, const Layout& layout);
    /// Likewise, but a constant is converted only now.
    View convertedWeights(const View& view, const Layout& layout, bool isConstant);
    /// Where a primitive that needs `layout` writes, for addCopy() to take to `destination`: if possible, just there.
    View staged(const View& destination, const Layout& layout);

    void add(const dnnl::primitive_desc_base& description, const Operands& operands);
    /// Does nothing when both are the same memory.
    void addCopy(const View& source, const View& destination);
    void addClear(const View& view);
    void addHostLoop(std::function<void()> loop);
    /// What `addSteps` adds runs `rounds` times, on views that advance. It does not nest.
    void repeat(Index rounds, const std::function<void()>& addSteps);

    /// What is added from here on belongs to backward().
    void beginBackward() { m_steps = &m_backward; }
    /// Says that the primitives are not oneDNN's own for this op.
    void markComposed() { m_composed = true; }
    /// Follows the last step.
    void allocateScratchpad();

    void forward() override;
    void backward() override;
    std::string implementation() const override;

private:
    using Step = std::function<void(Index round)>;

    Step bind(const dnnl::primitive_desc_base& description, const Operands& operands);
    void addName(const std::string& name);

    dnnl::stream m_stream;
    dnnl::engine m_engine;
    std::vector<HostBuffer> m_buffers;
    std::vector<dnnl::memory> m_scratchpads; ///< all in one buffer, since primitives run one at a time
    std::vector<Step> m_forward;
    std::vector<Step> m_backward;
    std::vector<Step>* m_steps = &m_forward;
    std::vector<std::string> m_names;
    bool m_composed = false;
    bool m_reorders = false;
};

} // namespace layerbench::onednn
