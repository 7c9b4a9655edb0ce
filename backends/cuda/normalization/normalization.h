/// What the normalizations share, whether cuDNN or our own kernels compute them.
#pragma once

#include "backends/cuda/program/ops.h"

namespace layerbench::cuda {

/// An op's tensors, in the shape that the function which takes them names. Gamma and beta have one axis.
struct Normalization
{
    View input;
    View output;
    View gamma; ///< each may be absent, as its gradient is then
    View beta;
    bool isConstant = false; ///< of the weights
    float epsilon = 0;

    View upstream; ///< absent in inference
    View inputGradient;
    View gammaGradient;
    View betaGradient;
};

/// cuDNN writes the gradients of weights in single precision, also of those that are absent.
/// Has `write` fill two such arrays, and brings them to the norm's own gradients.
void addWeightGradients(Program& program, const Normalization& norm, Index size,
                        const std::function<void(void* gamma, void* beta)>& write);

/// For [rows, size], through cuDNN's graph interface. Throws unsupported() where that has no engine.
void addCudnnRowNorm(Program& program, const Normalization& norm, bool centers);

/// For [examples, positions, channels], with statistics for each group of channels of each example.
void addOwnChannelNorm(Program& program, const Normalization& norm, Index groups);

} // namespace layerbench::cuda
