#include "backends/eigen/bias.h"
#include "backends/eigen/contraction.h"
#include "backends/eigen/kernels.h"
#include "backends/eigen/patches.h"

namespace layerbench::eigen {
namespace {

/// Each product packs the weights anew. With fewer pixels than this per thread, the threads share one product.
constexpr Index fewestPixelsPerThread = 48;

/// As many pixels as keep their patches in the second-level cache, but enough to repay packing the weights.
Index tileSizeFor(const Patches& patches)
{
    constexpr Index cachedPatchElements = 98304;
    return std::min(patches.rows(), std::clamp<Index>(cachedPatchElements / patches.columns(), 192, 1024));
}

/// Multiplies the patches of a tile of output pixels with the kernel, group by group.
class ConvolutionKernel : public Kernel
{
public:
    ConvolutionKernel(const ops::Convolution& op, const KernelTensors& tensors)
        : m_patches(op, tensors.inputs[0]->shape(), tensors.output->shape()),
          m_groups(op.groups),
          m_filters(op.filters),
          m_channels(tensors.inputs[0]->shape().back()),
          m_tileSize(tileSizeFor(m_patches)),
          m_input(inputOf(tensors, 0)),
          m_kernel(inputOf(tensors, 1)),
          m_output(outputOf(tensors)),
          m_bias(inputOf(tensors, 2), m_patches.rows(), m_filters),
          m_outputPixels(partitionOf(m_patches.rows())),
          m_inputPixels(partitionOf(tensors.inputs[0]->size() / m_channels)),
          m_tiles(m_inputPixels.shares() > m_outputPixels.shares() ? m_inputPixels : m_outputPixels,
                  m_patches.areTheInput() ? 0 : m_tileSize * m_patches.columns()),
          m_kernelSums(m_outputPixels,
                       tensors.training() && m_outputPixels.shares() > 1 ? tensors.inputs[1]->size() : 0),
          m_contracts(m_groups == 1 && (m_outputPixels.shares() > 1 || availableThreads() == 1))
    {
        for (Index share = 0; tensors.training() && share < m_inputPixels.shares(); ++share)
            m_readers.push_back(m_patches.readersOf(m_inputPixels.range(share)));
    }

    void forward() override
    {
        m_outputPixels.run([&](Range pixels, Index share) {
            forEachTile(pixels, [&](Range tile) {
                for (Index group = 0; group < m_groups; ++group) {
                    const Matrix patches = m_patches.extract(m_tiles.of(share), m_input.values, tile, group);
                    if (m_contracts)
                        contract(outputs(m_output.values, tile, group), patches, kernel(m_kernel.values, group));
                    else
                        multiply(outputs(m_output.values, tile, group), patches, kernel(m_kernel.values, group));
                }
                m_bias.addTo(Matrix{m_output.values, m_patches.rows(), m_filters}.rowsIn(tile));
            });
        });
    }

    void backward() override
    {
        m_inputPixels.run([&](Range owned, Index share) { differentiateInput(owned, share); });

        const bool shared = m_outputPixels.shares() > 1;
        m_outputPixels.run([&](Range pixels, Index share) {
            differentiateKernel(shared ? m_kernelSums.of(share) : m_kernel.gradient, pixels, share);
        });
        if (shared)
            m_kernelSums.sumInto(m_kernel.gradient);
        m_bias.differentiate(m_output.gradient);
    }

    std::string implementation() const override
    {
        return std::string("composed: ") + (m_patches.areTheInput() ? "" : "patches, ") +
               (m_contracts ? "Tensor contraction" : "matrix product") + " per tile";
    }

private:
    Partition partitionOf(Index pixels) const
    {
        const double cost = m_groups * costOf({m_patches.rows(), m_patches.columns(), m_filters / m_groups});
        const bool fewPixels = m_groups == 1 && m_patches.rows() < fewestPixelsPerThread * availableThreads();
        return fewPixels ? Partition(pixels) : Partition(pixels, cost / pixels);
    }

    /// Calls `work(tile)` with tiles of even size.
    template <typename Work>
    void forEachTile(Range pixels, const Work& work) const
    {
        if (pixels.count > 0)
            forEachBlock(pixels, divideRoundingUp(pixels.count, divideRoundingUp(pixels.count, m_tileSize)), work);
    }

    Range filtersOf(Index group) const { return {group * m_filters / m_groups, m_filters / m_groups}; }

    Matrix kernel(float* tensor, Index group) const
    {
        return Matrix{tensor, m_patches.columns(), m_filters}.columnsIn(filtersOf(group));
    }

    Matrix outputs(float* tensor, Range tile, Index group) const
    {
        return Matrix{tensor, m_patches.rows(), m_filters}.rowsIn(tile).columnsIn(filtersOf(group));
    }

    /// A thread writes only the input pixels that it owns. Patches that straddle two threads are computed by both.
    void differentiateInput(Range owned, Index share) const
    {
        const bool inPlace = m_patches.areTheInput();
        if (!inPlace)
            std::fill_n(m_input.gradient + owned.first * m_channels, owned.count * m_channels, 0.0F);
        forEachTile(m_readers[share], [&](Range tile) {
            for (Index group = 0; group < m_groups; ++group) {
                const Matrix gradient = inPlace ? m_patches.extract(nullptr, m_input.gradient, tile, group)
                                                : Matrix{m_tiles.of(share), tile.count, m_patches.columns()};
                multiply(gradient, outputs(m_output.gradient, tile, group),
                         kernel(m_kernel.values, group).transposed());
                if (!inPlace)
                    m_patches.scatter(m_input.gradient, owned, gradient, tile, group);
            }
        });
    }

    void differentiateKernel(float* sums, Range pixels, Index share) const
    {
        forEachTile(pixels, [&](Range tile) {
            for (Index group = 0; group < m_groups; ++group) {
                const Matrix patches = m_patches.extract(m_tiles.of(share), m_input.values, tile, group);
                multiply(kernel(sums, group), patches.transposed(), outputs(m_output.gradient, tile, group),
                         tile.first == pixels.first ? Update::Overwrite : Update::Add);
            }
        });
    }

    Patches m_patches;
    Index m_groups;
    Index m_filters;
    Index m_channels;
    Index m_tileSize;
    Operand m_input;
    Operand m_kernel;
    Operand m_output;
    Bias m_bias;
    Partition m_outputPixels;
    Partition m_inputPixels;
    Scratch m_tiles;
    Scratch m_kernelSums;
    /// A contraction takes no strided group, and without a second thread pool it runs on one thread.
    bool m_contracts;
    std::vector<Range> m_readers; ///< per share of the input pixels, the output pixels that read them
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::Convolution& op, const KernelTensors& tensors)
{
    if (op.groups > 1 && op.groups == tensors.inputs[0]->shape().back())
        return makeDepthwiseKernel(op, tensors);
    return std::make_unique<ConvolutionKernel>(op, tensors);
}

} // namespace layerbench::eigen
