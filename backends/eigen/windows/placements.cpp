#include "backends/eigen/windows/placements.h"

#include <numeric>

namespace layerbench::eigen {
namespace {

using Taps = Placements::Taps;
using SourceLines = std::vector<Placements::SourceLine>;

struct AxisTaps
{
    std::vector<Taps> byTarget;
    Placements::Steps steps;
};

AxisTaps tapsOfOutputs(const WindowAxis& axis, Index inputs, Index outputs)
{
    AxisTaps result{std::vector<Taps>(outputs), {1, axis.dilation}};
    for (Index output = 0; output < outputs; ++output) {
        const Index start = output * axis.stride - axis.padBefore;
        const Index first = divideRoundingUp(std::max<Index>(-start, 0), axis.dilation);
        const Index end = std::min(axis.size, divideRoundingUp(std::max<Index>(inputs - start, 0), axis.dilation));
        result.byTarget[output] = {first, std::max<Index>(end - first, 0), start + first * axis.dilation};
    }
    return result;
}

AxisTaps tapsOfInputs(const WindowAxis& axis, Index inputs, const AxisTaps& ofOutputs)
{
    const Index common = std::gcd(axis.stride, axis.dilation);
    AxisTaps result{std::vector<Taps>(inputs), {axis.stride / common, -axis.dilation / common}};
    for (Index output = 0; output < std::ssize(ofOutputs.byTarget); ++output) {
        const Taps& taps = ofOutputs.byTarget[output];
        for (Index i = 0; i < taps.count; ++i) {
            // The last output that meets an input does so through the lowest tap.
            Taps& reverse = result.byTarget[taps.source + i * axis.dilation];
            reverse = {taps.first + i, reverse.count + 1, output};
        }
    }
    return result;
}

/// Splits each line's placement along one more axis.
std::vector<SourceLines> refined(const std::vector<SourceLines>& lines, const AxisTaps& axis, Index tapStride,
                                 Index pixelStride)
{
    std::vector<SourceLines> result;
    result.reserve(lines.size() * axis.byTarget.size());
    for (const SourceLines& line : lines) {
        for (const Taps& taps : axis.byTarget) {
            SourceLines& sources = result.emplace_back();
            for (const Placements::SourceLine& source : line) {
                for (Index i = 0; i < taps.count; ++i) {
                    sources.push_back({source.tap + (taps.first + i * axis.steps.tap) * tapStride,
                                       source.pixel + (taps.source + i * axis.steps.source) * pixelStride});
                }
            }
        }
    }
    return result;
}

} // namespace

Placements::Placements(const Window& window, const Shape& input, const Shape& output, Direction direction)
    : m_lines(1, SourceLines(1))
{
    const Shape& source = direction == Direction::Forward ? input : output;
    m_sourcesPerImage = elementCount(std::span(source).subspan(1, window.size()));
    Index tapStride = tapCount(window);
    Index pixelStride = m_sourcesPerImage;
    for (std::size_t i = 0; i < window.size(); ++i) {
        AxisTaps axis = tapsOfOutputs(window[i], input[i + 1], output[i + 1]);
        if (direction == Direction::Backward)
            axis = tapsOfInputs(window[i], input[i + 1], axis);
        tapStride /= window[i].size;
        pixelStride /= source[i + 1];
        if (i + 1 < window.size())
            m_lines = refined(m_lines, axis, tapStride, pixelStride);
        m_taps = std::move(axis.byTarget);
        m_steps = axis.steps;
    }
    m_lineCount = input[0] * std::ssize(m_lines);
    for (Index i = lineLength() - 1; i > 0; --i) {
        if (m_taps[i - 1].first == m_taps[i].first && m_taps[i - 1].count == m_taps[i].count)
            m_taps[i - 1].alike += m_taps[i].alike;
    }
}

Range Placements::sourcesOf(Range targets) const
{
    Index first = maximumElementCount;
    Index end = 0;
    forEachTarget(targets, [&](Index, const Line& current, const Taps& taps) {
        forEachTap(current, taps, [&](Index, Index source) {
            first = std::min(first, source);
            end = std::max(end, source + 1);
        });
    });
    return first < end ? Range{first, end - first} : Range();
}

} // namespace layerbench::eigen
