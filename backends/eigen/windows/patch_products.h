/// The three products of a convolution, tile by tile. A transposed convolution uses the same in other roles.
#pragma once

#include "backends/eigen/steps/packed_factor.h"
#include "backends/eigen/windows/patches.h"

namespace layerbench::eigen {

/// What the two products with the kernel share. The threads split the `pixels` that are written.
class KernelProduct
{
public:
    /// Before the first run() of each call.
    void refreshKernel();

protected:
    KernelProduct(const Patches& patches, Index filters, Storage kernel, bool isConstant, Index pixels,
                  bool isTransposed);

    const Patches& m_patches;
    Index m_filters;
    Index m_tileSize;
    Partition m_pixels;
    Scratch m_room;
    std::vector<PackedFactor> m_factors; ///< per group

private:
    Matrix factorOf(Index group) const;

    Storage m_kernel;
    bool m_isTransposed;
};

/// output = patches of the input, times the kernel.
class PatchProduct : public KernelProduct
{
public:
    PatchProduct(const Patches& patches, Index filters, Storage kernel, bool isConstant);

    /// `bias` may be null.
    void run(float* output, float* input, const float* bias, const OutputKernel& outputKernel = {}) const;
};

/// The adjoint: the output times the transposed kernel gives patches, which add up to the input.
/// A thread writes only the input pixels that it owns. Patches that straddle two threads are computed by both.
class PatchScatter : public KernelProduct
{
public:
    PatchScatter(const Patches& patches, Index filters, Storage kernel, bool isConstant);

    void run(float* input, float* output, const float* bias, const OutputKernel& outputKernel = {}) const;

private:
    /// Input pixels are started just before the first tile that adds to them, so that they are fetched only once.
    struct Tile
    {
        Range outputs;
        Range started;
        Range completed;
    };
    std::vector<Tile> tilesOf(Range owned) const;

    std::vector<std::vector<Tile>> m_tiles; ///< per share
};

/// kernel = transposed patches of the input, times the output.
class PatchCorrelation
{
public:
    PatchCorrelation(const Patches& patches, Index filters);

    void run(float* kernel, float* input, float* output) const;

private:
    const Patches& m_patches;
    Index m_filters;
    Index m_tileSize;
    Partition m_pixels;
    Scratch m_room;
    Scratch m_sums;
};

} // namespace layerbench::eigen
