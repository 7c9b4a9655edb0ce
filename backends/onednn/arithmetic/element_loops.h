/// Our own loops over dense views that broadcast, for what oneDNN has only a reference kernel for, or none.
/// They go block by block, and write out what is broadcast, so that they vectorise however short the last axis is.
/// Views of a half type are widened for them.
#pragma once

#include "backends/loops/shares.h"
#include "backends/onednn/program/program.h"
#include "core/graph/op_geometry.h"

namespace layerbench::onednn {

/// oneDNN's kernels fill their vectors along one axis. Along a shorter one than this, the loops are faster.
inline constexpr Index fewestLanes = 8;

/// The primitives spend a whole masked vector on so few channels, which tells only in a large tensor.
constexpr bool isNarrow(Index channels, Index elements)
{
    return channels < fewestLanes && elements >= loops::fewestSharedElements;
}

/// Calls `work(size)`. A size of 2 to 4, as that of a pixel, becomes a constant, so that loops over it are unrolled.
template <typename Work>
void withShortSizeKnown(Index size, const Work& work)
{
    if (size == 2)
        work(std::integral_constant<Index, 2>());
    else if (size == 3)
        work(std::integral_constant<Index, 3>());
    else if (size == 4)
        work(std::integral_constant<Index, 4>());
    else
        work(size);
}

using BlockFunction = std::function<void(const float* const* inputs, float* output, Index count)>;

/// From a function of one element of each input.
template <std::size_t inputCount, typename Function>
BlockFunction elementwise(Function function)
{
    return [function](const float* const* inputs, float* output, Index count) {
        [=]<std::size_t... number>(std::index_sequence<number...>) {
            const std::array blocks{inputs[number]...};
#pragma omp simd
            for (Index i = 0; i < count; ++i)
                output[i] = function(blocks[number][i]...);
        }(std::make_index_sequence<inputCount>());
    };
}

/// Up to six inputs, which broadcast to the output. The output may be one of them, or absent.
void addElementLoop(Program& program, const std::vector<View>& inputs, const View& output, BlockFunction function);

constexpr float weightOfTerm(Reduction reduction, Index terms)
{
    return reduction == Reduction::Mean ? 1 / static_cast<float>(terms) : 1;
}

/// Reduces `term`, or without one the first input, to [outer, 1, inner]. The first input is [outer, size, inner], and
/// the others are that or like the output.
void addReductionLoop(Program& program, Reduction reduction, const std::vector<View>& inputs, const View& output,
                      BlockFunction term = {});

} // namespace layerbench::onednn
