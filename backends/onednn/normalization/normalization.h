/// What the normalizations share, whether primitives or our own loops compute them.
#pragma once

#include "backends/onednn/program/program.h"

namespace layerbench::onednn {

/// Gamma and beta, or their gradients. Either may be absent.
struct ScaleAndShift
{
    template <typename NormOp>
    ScaleAndShift(const NormOp& op, const std::vector<Tensor*>& tensors, Index size)
        : gamma(denseView(op.scale ? tensors[1] : nullptr, {size})),
          beta(denseView(op.center ? tensors[op.scale ? 2 : 1] : nullptr, {size}))
    {
    }

    View gamma;
    View beta;
};

/// What the forward pass reads and the backward pass needs again.
struct Normalization
{
    View input;
    ScaleAndShift weights;
    View mean;
    View variance;
    float epsilon = 0;
};

/// Our own loops for an input [examples, positions, channels], whose statistics are [examples, groups].
void addStatisticsLoops(Program& program, const Normalization& norm);
void addNormalizingLoops(Program& program, const Normalization& norm, const View& output);
void addNormalizationGradientLoops(Program& program, const Normalization& norm, const View& upstream,
                                   const View& inputGradient, const ScaleAndShift& gradients);

/// Our own loops along the last axis of a dense input. Without a mean, they go by the root mean square.
void addRowNormalizingLoop(Program& program, const Normalization& norm, const View& output);
void addRowNormalizationGradientLoop(Program& program, const Normalization& norm, const View& upstream,
                                     const View& inputGradient, const ScaleAndShift& gradients);

} // namespace layerbench::onednn
