#include "core/check/draws.h"

#include "core/graph/rotation.h"
#include "core/text/strings.h"

#include <numbers>
#include <numeric>

namespace layerbench {
namespace {

constexpr Index noiseDraws = 10'000;
/// Fewer, since a call gives only one per image.
constexpr Index angleDraws = 400;
constexpr Index pixelsPerImage = 32;
constexpr Index sumDraws = 4;
constexpr double wholeTurn = 2 * std::numbers::pi;

double seededAt(SeedStream stream, Distribution distribution, Index position, DataType type)
{
    float element = 0;
    fillSeeded({&element, 1}, seedOf(stream), distribution, position);
    return roundedTo(type, element);
}

Index seededBelow(Index limit, std::size_t counter)
{
    return static_cast<Index>(randomBits(seedOf(SeedStream::Examples, 1), counter) % limit);
}

/// Where `misfit` is least: the best of a scan, and then of ever finer ones around it. `misfit` may stop adding at its
/// second argument.
double bestAngle(double lowest, double range, double step, const std::function<double(double, double)>& misfit)
{
    double best = lowest;
    double least = HUGE_VAL;
    const auto consider = [&](double angle) {
        double phase = std::clamp(angle - lowest, 0.0, range);
        if (range >= wholeTurn)
            phase = std::fmod(angle - lowest + wholeTurn, wholeTurn);
        const double value = misfit(lowest + phase, least);
        if (value < least)
            std::tie(best, least) = std::pair(lowest + phase, value);
    };
    for (Index i = 0; static_cast<double>(i - 1) * step < std::min(range, wholeTurn); ++i)
        consider(lowest + static_cast<double>(i) * step);
    for (int level = 1; level <= 10; ++level) {
        const double middle = best;
        for (int i = -12; i <= 12; ++i)
            consider(middle + std::ldexp(i * step, -2 * level));
    }
    return best;
}

} // namespace

bool drawsRandomNumbers(const Graph& graph)
{
    return graph.drawingSteps.empty() && std::ranges::any_of(graph.nodes, &Node::isRandom);
}

std::optional<DrawCheck> DrawCheck::of(const Graph& graph, Pass pass)
{
    if (!drawsRandomNumbers(graph))
        return std::nullopt;
    return DrawCheck(graph, pass, *std::ranges::find_if(graph.nodes, &Node::isRandom));
}

DrawCheck::DrawCheck(const Graph& graph, Pass pass, const Node& node)
    : m_op(node.op),
      m_pass(pass),
      m_shape(graph.tensors[graph.randomSum ? graph.outputs[0] : node.output].shape),
      m_input(graph.tensors[graph.inputs[0]].distribution),
      m_sum(graph.randomSum)
{
    if (m_sum)
        m_scope = {.calls = sumDraws, .positions = {0}};
    else if (const auto* noise = std::get_if<ops::Noise>(&m_op))
        plan(*noise);
    else
        planRotation();
}

Judgement DrawCheck::judge(const Answer& answer, DataType type) const
{
    const std::size_t count = m_scope.calls * m_scope.positions.size();
    const auto output = std::ranges::find(answer.tensors, "output_0", &TensorSketch::name);
    Recovered recovered{std::vector<double>(count), std::vector<double>(count)};
    if (output != answer.tensors.end() && output->finite && output->values.size() == count) {
        if (m_sum)
            recovered = recoverSum(output->values, type);
        else if (const auto* noise = std::get_if<ops::Noise>(&m_op))
            recovered = recover(*noise, output->values, type);
        else
            recovered = recover(std::get<ops::RandomRotation>(m_op), output->values, type);
    }
    if (recovered.obstacle)
        return {{.status = CheckStatus::Skipped, .reason = *recovered.obstacle}};

    const auto tensorOf = [&](const char* name, std::vector<double> values) {
        const double norm = std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0));
        return TensorSketch{name, elementCount(m_shape), true, norm, std::move(values)};
    };
    Answer expected{.tensors = {tensorOf("output_0", recovered.outputs)}};
    if (m_pass == Pass::Backward) {
        recovered.slopes.resize(count);
        for (std::size_t i = 0; i < count; ++i)
            recovered.slopes[i] *=
                seededAt(SeedStream::Upstream, {}, m_scope.positions[i % m_scope.positions.size()], type);
        expected.tensors.push_back(tensorOf("input_gradient_0", recovered.slopes));
    }
    Answer given = answer;
    for (TensorSketch& tensor : given.tensors)
        tensor.norm = tensorOf("", tensor.values).norm;

    Judgement judgement = layerbench::judge(expected, given, type);
    if (!judgement.wrong && recovered.fault) {
        judgement.check.status = CheckStatus::Failed;
        judgement.wrong = {reasons::mismatch, *recovered.fault};
    }
    return judgement;
}

void DrawCheck::planCalls(const Shape& drawShape, Index wanted, const std::function<void(Index)>& addPositions)
{
    constexpr Index mostElements = 1'000'000'000; // of all calls together, where few draws serve a large tensor
    m_draws = {drawShape, chooseDraws(drawShape, wanted / 2)};
    const Index perCall = std::ssize(m_draws.chosen);
    m_scope.calls =
        std::max<Index>(2, std::min((wanted + perCall - 1) / perCall, mostElements / elementCount(m_shape)));
    for (const Index draw : m_draws.chosen)
        addPositions(draw);
}

void DrawCheck::plan(const ops::Noise& op)
{
    // Where elements share a draw, a seeded one and the last are looked at.
    const Shape strides = broadcastStrides(m_shape, m_shape);
    planCalls(op.drawShape, noiseDraws, [&](Index draw) {
        Index seeded = stridedOffset(draw, op.drawShape, strides);
        Index last = seeded;
        for (std::size_t axis = 0; axis < m_shape.size(); ++axis) {
            const Index sharing = m_shape[axis] / op.drawShape[axis];
            seeded += seededBelow(sharing, draw * maximumRank + axis) * strides[axis];
            last += (sharing - 1) * strides[axis];
        }
        m_scope.positions.push_back(seeded);
        if (op.drawShape != m_shape)
            m_scope.positions.push_back(last);
    });
}

void DrawCheck::planRotation()
{
    const Index size = elementCount(m_shape) / m_shape[0];
    planCalls({m_shape[0]}, angleDraws, [&](Index image) {
        for (Index i = 1; i < pixelsPerImage; ++i)
            m_scope.positions.push_back(image * size + seededBelow(size, m_scope.positions.size()));
        m_scope.positions.push_back((image + 1) * size - 1);
    });
}

DrawCheck::Recovered DrawCheck::recover(const ops::Noise& op, const std::vector<double>& outputs, DataType type) const
{
    using enum ops::Noise::Kind;
    if (op.kind != Dropout && op.deviation < 8 * spacingOf(type))
        return {.obstacle = "The noise is too faint to be told from rounding."};
    const std::size_t perDraw = m_scope.positions.size() / m_draws.chosen.size();
    Recovered recovered;
    Draws draws = m_draws;
    bool isKept = false;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const double x = inputAt(m_scope.positions[i % m_scope.positions.size()], type);
        const double y = outputs[i];
        if (op.kind != Dropout) {
            const double slope = op.kind == GaussianFactor && x != 0 ? y / x : 1;
            draws.values.push_back((op.kind == GaussianFactor ? slope - 1 : y - x) / op.deviation);
            recovered.outputs.push_back(y);
            recovered.slopes.push_back(slope);
            continue;
        }
        const double kept = x * op.factor + op.offset;
        if (i % perDraw == 0) {
            isKept = std::abs(y - kept) < std::abs(y - op.dropped);
            draws.values.push_back(((isKept ? 0 : 1) - op.rate) / std::sqrt(op.rate * (1 - op.rate)));
        }
        recovered.outputs.push_back(isKept ? kept : op.dropped);
        recovered.slopes.push_back(isKept ? op.factor : 0);
    }
    recovered.fault =
        faultOfDraws(draws, op.kind == Dropout ? StandardDistribution::coin(op.rate) : StandardDistribution::normal());
    return recovered;
}

DrawCheck::Recovered DrawCheck::recover(const ops::RandomRotation& op, const std::vector<double>& outputs,
                                        DataType type) const
{
    const Index height = m_shape[1];
    const Index width = m_shape[2];
    const Index channels = m_shape[3];
    if (std::min(height, width) < 4)
        return {.obstacle = "The images are too small for their angles to be told."};
    const auto elementAt = [&](std::size_t i, double angle) {
        const Index position = m_scope.positions[i % m_scope.positions.size()];
        const Index pixel = position / channels % (height * width);
        return rotatedElement(op, m_shape, angle, pixel / width, pixel % width, [&](Index row, Index column) {
            return inputAt(position + (row * width + column - pixel) * channels, type);
        });
    };

    const double range = op.highestAngle - op.lowestAngle;
    const double step = 0.3 / static_cast<double>(std::max<Index>({height, width, 16})); // moves no pixel far
    Recovered recovered;
    Draws draws = m_draws;
    for (std::size_t first = 0; first < outputs.size(); first += pixelsPerImage) {
        const auto misfit = [&](double angle, double bound) {
            double squares = 0;
            for (std::size_t i = first; i < first + pixelsPerImage && squares < bound; ++i)
                squares += std::pow(elementAt(i, angle) - outputs[i], 2);
            return squares;
        };
        const double angle = bestAngle(op.lowestAngle, range, step, misfit);
        for (std::size_t i = first; i < first + pixelsPerImage; ++i)
            recovered.outputs.push_back(elementAt(i, angle));
        // Angles a whole turn apart look alike, so this is the share of all draws that look smaller.
        const double phase = angle - op.lowestAngle;
        const double share =
            (std::floor(range / wholeTurn) * phase + std::min(phase, std::fmod(range, wholeTurn))) / range;
        draws.values.push_back((share - 0.5) * std::sqrt(12));
    }
    if (range > 8 * spacingOf(type))
        recovered.fault = faultOfDraws(draws, StandardDistribution::uniform());
    return recovered;
}

DrawCheck::Recovered DrawCheck::recoverSum(const std::vector<double>& outputs, DataType type) const
{
    Recovered recovered{outputs, std::vector<double>(outputs.size(), 1)};
    const double mean = inputAt(0, type) + m_sum->mean;
    const double allowed = 7 * m_sum->deviation + toleranceOf(type) * m_sum->mean;
    const auto [least, most] = std::ranges::minmax(outputs);
    if (least < mean - allowed || most > mean + allowed) {
        recovered.fault = Message("The totals range from %1 to %2, but must lie within %3 of %4.")
                              .arg(numberText(least), numberText(most), scientificText(allowed), numberText(mean));
    } else if (least == most && m_sum->deviation > 100 * spacingOf(type) * m_sum->mean) {
        recovered.fault = "Every call gives the same total, so it does not draw anew.";
    }
    return recovered;
}

double DrawCheck::inputAt(Index position, DataType type) const
{
    return seededAt(SeedStream::Input, m_input, position, type);
}

} // namespace layerbench
