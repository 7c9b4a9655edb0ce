/// What a primitive does to its results before it stores them: oneDNN's post-ops, together with their operands.
#pragma once

#include "backends/onednn/program/view.h"

namespace layerbench::onednn {

/// A DNNL_ARG_ constant and its memory. Absent ones are skipped.
using Operands = std::vector<std::pair<int, View>>;

/// Every primitive is described with these, since Program provides the scratchpad.
dnnl::primitive_attr attributes();

class Epilogue
{
public:
    Epilogue& apply(dnnl::algorithm eltwise, float alpha = 0, float beta = 0);
    Epilogue& scale(float factor);
    /// A dense operand of the output's size, or of one element, is taken in whatever shape the output is seen in.
    Epilogue& combine(dnnl::algorithm binary, const View& operand);
    /// Adds what the output held before.
    Epilogue& accumulate();

    /// Whether it has an operand, or accumulates.
    bool readsMemory() const;
    /// For a way of computing that has no post-ops. Throws oneDNN's `unimplemented` unless there are none.
    void requireEmpty() const;

    dnnl::primitive_attr attributesFor(const View& output) const;
    /// The primitive's own operands, and those of the post-ops.
    Operands operandsFor(const View& output, Operands operands) const;

private:
    struct Link
    {
        dnnl::algorithm algorithm = dnnl::algorithm::undef; ///< undefined for accumulating
        float alpha = 0;
        float beta = 0;
        View operand;
    };
    std::vector<Link> m_links;
};

} // namespace layerbench::onednn
