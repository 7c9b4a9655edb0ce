#include "backends/eigen/windows/patch_products.h"

namespace layerbench::eigen {
namespace {

/// Whether the threads share each product instead of the pixels, so that each reads only its own part of the kernel.
bool sharesProducts(const Patches& patches, Index filters)
{
    constexpr Index fewestPixelsPerThread = 48;
    constexpr Index fewestPixelsForALargeKernel = 256;
    constexpr Index largeKernel = 262144;
    return patches.groups() == 1 &&
           (patches.rows() < fewestPixelsPerThread * availableThreads() ||
            (patches.rows() < fewestPixelsForALargeKernel && patches.columns() * filters >= largeKernel));
}

/// As many pixels as keep their patches and outputs in the second-level cache, but enough to repay reading the kernel.
Index tileSizeFor(const Patches& patches, Index filters, Index fewest)
{
    if (sharesProducts(patches, filters))
        return patches.rows();
    constexpr Index cachedTileElements = 49152;
    return std::min(patches.rows(),
                    std::clamp<Index>(cachedTileElements / (patches.columns() + filters), fewest, 1024));
}

constexpr Index fewestPixelsPerTile = 96;
/// The kernel's gradient is read and written for each tile.
constexpr Index fewestPixelsPerSum = 192;

Partition pixelPartition(const Patches& patches, Index filters, Index pixels)
{
    const double cost = patches.groups() * costOf({patches.rows(), patches.columns(), filters / patches.groups()});
    return sharesProducts(patches, filters) ? Partition(pixels) : Partition(pixels, cost / pixels);
}

Index roomFor(const Patches& patches, Index tileSize)
{
    return patches.areTheInput() ? 0 : tileSize * patches.columns();
}

/// A group's columns of a matrix with one column per filter.
Matrix groupOf(const Matrix& matrix, const Patches& patches, Index group)
{
    return matrix.columnsIn(Range{group, 1}.times(matrix.columns / patches.groups()));
}

Matrix kernelOfGroup(float* kernel, const Patches& patches, Index filters, Index group)
{
    return groupOf({kernel, patches.columns(), filters}, patches, group);
}

} // namespace

KernelProduct::KernelProduct(const Patches& patches, Index filters, Storage kernel, bool isConstant, Index pixels,
                             bool isTransposed)
    : m_patches(patches),
      m_filters(filters),
      m_tileSize(tileSizeFor(patches, filters, fewestPixelsPerTile)),
      m_pixels(pixelPartition(patches, filters, pixels)),
      m_room(m_pixels, roomFor(patches, m_tileSize)),
      m_kernel(kernel),
      m_isTransposed(isTransposed)
{
    for (Index group = 0; group < patches.groups(); ++group) {
        const Matrix factor = factorOf(group);
        m_factors.emplace_back(factor, packingFor({patches.rows(), factor.rows, factor.columns}, isConstant));
    }
}

void KernelProduct::refreshKernel()
{
    for (Index group = 0; group < m_patches.groups(); ++group)
        m_factors[group].refresh(factorOf(group));
}

Matrix KernelProduct::factorOf(Index group) const
{
    const Matrix kernel = kernelOfGroup(m_kernel, m_patches, m_filters, group);
    return m_isTransposed ? kernel.transposed() : kernel;
}

PatchProduct::PatchProduct(const Patches& patches, Index filters, Storage kernel, bool isConstant)
    : KernelProduct(patches, filters, kernel, isConstant, patches.rows(), false)
{
}

void PatchProduct::run(float* output, float* input, const float* bias, const OutputKernel& outputKernel) const
{
    m_pixels.run([&](Range pixels, Index share) {
        forEachTile(pixels, m_tileSize, [&](Range tile) {
            const Matrix result = Matrix{output, m_patches.rows(), m_filters}.rowsIn(tile);
            fillRows(result, bias);
            for (Index group = 0; group < m_patches.groups(); ++group) {
                m_factors[group].addProduct(groupOf(result, m_patches, group),
                                            m_patches.extract(m_room.of(share), input, tile, group));
            }
            if (outputKernel)
                outputKernel(tile.times(m_filters), share);
        });
    });
}

PatchScatter::PatchScatter(const Patches& patches, Index filters, Storage kernel, bool isConstant)
    : KernelProduct(patches, filters, kernel, isConstant, patches.inputPixels(), true)
{
    for (Index share = 0; share < m_pixels.shares(); ++share)
        m_tiles.push_back(tilesOf(m_pixels.range(share)));
}

std::vector<PatchScatter::Tile> PatchScatter::tilesOf(Range owned) const
{
    std::vector<Tile> tiles;
    std::vector<Range> reaches;
    Index started = owned.first;
    forEachTile(m_patches.readersOf(owned), m_tileSize, [&](Range outputs) {
        const Index end = std::clamp(reaches.emplace_back(m_patches.reachOf(outputs)).end(), started, owned.end());
        tiles.push_back({outputs, {started, end - started}});
        started = end;
    });
    // A last tile without outputs, for the pixels that no tap reaches.
    tiles.push_back({{}, {started, owned.end() - started}});

    Index end = owned.end();
    for (std::size_t i = tiles.size(); i-- > 0;) {
        Index first = std::min(end, tiles[i].started.first);
        if (i < reaches.size() && reaches[i].count > 0)
            first = std::clamp(reaches[i].first, owned.first, first);
        tiles[i].completed = {first, end - first};
        end = first;
    }
    return tiles;
}

void PatchScatter::run(float* input, float* output, const float* bias, const OutputKernel& outputKernel) const
{
    m_pixels.run([&](Range owned, Index share) {
        for (const Tile& tile : m_tiles[share]) {
            fillRows(Matrix{input, m_patches.inputPixels(), m_patches.channels()}.rowsIn(tile.started), bias);
            for (Index group = 0; tile.outputs.count > 0 && group < m_patches.groups(); ++group) {
                const Matrix left =
                    groupOf({output, m_patches.rows(), m_filters}, m_patches, group).rowsIn(tile.outputs);
                if (m_patches.areTheInput()) {
                    m_factors[group].addProduct(m_patches.extract(nullptr, input, tile.outputs, group), left);
                    continue;
                }
                const Matrix patches{m_room.of(share), tile.outputs.count, m_patches.columns()};
                fillRows(patches, nullptr);
                m_factors[group].addProduct(patches, left);
                m_patches.scatter(input, owned, patches, tile.outputs, group);
            }
            if (outputKernel)
                outputKernel(tile.completed.times(m_patches.channels()), share);
        }
    });
}

PatchCorrelation::PatchCorrelation(const Patches& patches, Index filters)
    : m_patches(patches),
      m_filters(filters),
      m_tileSize(tileSizeFor(patches, filters, fewestPixelsPerSum)),
      m_pixels(pixelPartition(patches, filters, patches.rows())),
      m_room(m_pixels, roomFor(patches, m_tileSize)),
      m_sums(m_pixels, m_pixels.shares() > 1 ? patches.columns() * filters : 0)
{
}

void PatchCorrelation::run(float* kernel, float* input, float* output) const
{
    const bool isShared = m_pixels.shares() > 1;
    m_pixels.run([&](Range pixels, Index share) {
        forEachTile(pixels, m_tileSize, [&](Range tile) {
            for (Index group = 0; group < m_patches.groups(); ++group) {
                multiply(kernelOfGroup(isShared ? m_sums.of(share) : kernel, m_patches, m_filters, group),
                         m_patches.extract(m_room.of(share), input, tile, group).transposed(),
                         groupOf({output, m_patches.rows(), m_filters}, m_patches, group).rowsIn(tile),
                         tile.first == pixels.first ? Update::Overwrite : Update::Add);
            }
        });
    });
    if (isShared)
        m_sums.sumInto(kernel);
}

} // namespace layerbench::eigen
