#include "core/graph/rotation.h"

#include "backends/loops/kernels.h"
#include "backends/loops/random.h"
#include "backends/loops/shares.h"
#include "backends/runtime/engine/host_engine.h"

namespace layerbench::loops {
namespace {

class RotationKernel : public Kernel
{
public:
    RotationKernel(const ops::RandomRotation& op, const KernelTensors& tensors)
        : m_op(op),
          m_input(*tensors.inputs[0]),
          m_output(*tensors.output),
          m_height(m_input.shape()[1]),
          m_width(m_input.shape()[2]),
          m_channels(m_input.shape()[3]),
          m_fractions(m_input.shape()[0]),
          m_fillPixel(m_channels, static_cast<float>(op.fillValue))
    {
    }

    void forward() override
    {
        m_draws.renew();
        m_draws.fillUniform(0, m_fractions);
        forEachItem(std::ssize(m_fractions) * m_height, m_width * m_channels * taps, [&](Index line) {
            // A loop over so few channels is worth unrolling.
            if (m_channels == 3)
                turnLine(line, std::integral_constant<Index, 3>());
            else
                turnLine(line, m_channels);
        });
    }

    void backward() override {}
    KernelName implementation() const override { return KernelName::hostLoop(); }

private:
    static constexpr Index taps = 4;

    template <typename Count>
    void turnLine(Index line, Count channels) const
    {
        const Index example = line / m_height;
        const double angle = std::lerp(m_op.lowestAngle, m_op.highestAngle, double{m_fractions[example]});
        const double cosine = std::cos(angle);
        const double sine = std::sin(angle);
        const ImagePoint centre{static_cast<double>(m_height - 1) / 2, static_cast<double>(m_width - 1) / 2};
        const auto row = static_cast<double>(line % m_height);
        const Index lineSize = m_width * channels;
        const float* image = hostBuffer(m_input).data() + example * m_height * lineSize;
        float* output = hostBuffer(m_output).data() + line * lineSize;

        for (Index column = 0; column < m_width; ++column, output += channels) {
            const ImagePoint source = rotationSource<double>({row, static_cast<double>(column)}, centre, cosine, sine);
            const ImagePoint corner{std::floor(source.row), std::floor(source.column)};
            const auto down = static_cast<float>(source.row - corner.row);
            const auto across = static_cast<float>(source.column - corner.column);
            const auto blend = [&](const float* a, const float* b, const float* c, const float* d) {
#pragma omp simd
                for (Index i = 0; i < Index{channels}; ++i) {
                    const float upper = a[i] + across * (b[i] - a[i]);
                    output[i] = upper + down * (c[i] + across * (d[i] - c[i]) - upper);
                }
            };
            const auto top = static_cast<Index>(corner.row);
            const auto left = static_cast<Index>(corner.column);
            if (top >= 0 && top + 1 < m_height && left >= 0 && left + 1 < m_width) {
                const float* pixel = image + top * lineSize + left * channels;
                blend(pixel, pixel + channels, pixel + lineSize, pixel + lineSize + channels);
                continue;
            }
            const ImagePoint first = filled(top, left);
            const ImagePoint last = filled(top + 1, left + 1);
            const auto at = [&](Index y, Index x) {
                return y < 0 || x < 0 ? m_fillPixel.data() : image + y * lineSize + x * channels;
            };
            blend(at(first.row, first.column), at(first.row, last.column), at(last.row, first.column),
                  at(last.row, last.column));
        }
    }

    ImagePoint<Index> filled(Index row, Index column) const
    {
        return {filledPosition(row, m_height, m_op.fill), filledPosition(column, m_width, m_op.fill)};
    }

    ops::RandomRotation m_op;
    const Tensor& m_input;
    const Tensor& m_output;
    Index m_height;
    Index m_width;
    Index m_channels;
    Draws m_draws;
    std::vector<float> m_fractions; ///< where each image's angle lies between the bounds
    std::vector<float> m_fillPixel;
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::RandomRotation& op, const KernelTensors& tensors)
{
    if (tensors.training())
        throw unsupported("A random rotation prepares data, and has no backward pass.");
    return std::make_unique<RotationKernel>(op, tensors);
}

} // namespace layerbench::loops
