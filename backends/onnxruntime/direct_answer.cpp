#include "backends/onnxruntime/direct_answer.h"

#include "backends/onnxruntime/output_sketches.h"
#include "backends/onnxruntime/output_traits.h"
#include "backends/onnxruntime/rounding_noise.h"
#include "core/onnx/file/element_type.h"
#include "core/text/strings.h"

#include <algorithm>
#include <cmath>

namespace layerbench::ort {
namespace {

/// A contender's errors are other ones than those that we add, and may be larger.
constexpr double noiseMargin = 3;

bool isDiscrete(const std::vector<OnnxTensor>& output)
{
    return !output.empty() && onnxElementType(output[0].type).kind != OnnxElementType::Kind::Floating;
}

/// One output, and how far the calls with errors have moved it.
class MovingOutput
{
public:
    MovingOutput(std::size_t number, const std::vector<OnnxTensor>& plain, bool isRanked)
        : m_number(number), m_plain(plain)
    {
        const std::vector<double> numbers = comparableNumbers(plain, plain);
        m_inOrder = sketchInOrder(number, numbers);
        if (isRanked)
            m_quantiles = sketchOfQuantiles(number, numbers);
        if (isDiscrete(plain) && !numbers.empty())
            m_range = std::ranges::max(numbers) - std::ranges::min(numbers);
    }

    void observe(const std::vector<OnnxTensor>& disturbed)
    {
        const std::vector<double> numbers = comparableNumbers(disturbed, m_plain);
        widen(m_inOrder, sketchInOrder(m_number, numbers));
        if (m_quantiles)
            widen(*m_quantiles, sketchOfQuantiles(m_number, numbers));
    }

    /// The judge allows the tolerance of the contender's type, so only what exceeds that becomes slack.
    TensorSketch compared(DataType judged, const RoundingNoise& noise) const
    {
        const double ordinary = std::max(toleranceOf(judged), toleranceOf(noise.fileType));
        // Two that change places in a contender may be much further apart than any two that did so here.
        const bool isReordered = m_quantiles && m_inOrder.slack > 10 * ordinary * m_inOrder.norm;
        TensorSketch sketch = isReordered ? *m_quantiles : m_inOrder;
        // Likewise, the next tie of an ArgMax may lie between any two classes. A quantised number moves by one step.
        if (sketch.slack > 0 && !isReordered && m_plain[0].type == onnx::TensorProto::INT64)
            sketch.slack += m_range;
        sketch.slack = std::max(sketch.slack, ordinary * sketch.norm) - toleranceOf(judged) * sketch.norm;
        return sketch;
    }

private:
    static void widen(TensorSketch& exact, const TensorSketch& moved)
    {
        const bool isAlike = exact.finite && moved.finite && exact.size == moved.size;
        exact.slack = std::max(exact.slack, isAlike ? noiseMargin * distanceBetween(exact, moved) : HUGE_VAL);
    }

    std::size_t m_number;
    const std::vector<OnnxTensor>& m_plain;
    TensorSketch m_inOrder;
    std::optional<TensorSketch> m_quantiles;
    double m_range = 0;
};

/// The distance of a large, smooth output is much the same in every call. That of any other is a matter of chance.
int callsWithNoise(const OutputTensors& plain, const std::vector<bool>& ranked, const RoundingNoise& noise)
{
    constexpr Index many = 64;
    const auto isSmooth = [](const std::vector<OnnxTensor>& output) {
        return !output.empty() && !isDiscrete(output) && elementCount(output[0].shape) >= many;
    };
    const bool isSteady =
        !noise.isStepped && std::ranges::all_of(plain, isSmooth) && std::ranges::count(ranked, true) == 0;
    return isSteady ? 1 : 6;
}

} // namespace

Answer directAnswer(const std::string& path, const NamedTensors& inputs, const OutputTensors& plain, DataType judged)
{
    OnnxFile file = openOnnxFile(path);
    const OnnxValues values(file, inputs);
    const onnx::GraphProto& graph = file.model.graph();
    requireOneRightAnswer(graph, values, inputs);
    const std::vector<bool> ranked = rankedOutputs(graph);
    std::vector<MovingOutput> outputs;
    outputs.reserve(plain.size());
    for (std::size_t i = 0; i < plain.size(); ++i)
        outputs.emplace_back(i, plain[i], ranked.at(i));

    const RoundingNoise noise = addRoundingNoise(file.model, values, judged);
    try {
        std::optional<Session> session;
        if (noise.isAdded)
            session.emplace(plainSettings(), file.model, file.folder);
        for (int calls = callsWithNoise(plain, ranked, noise); session && calls > 0; --calls) {
            const OutputTensors disturbed = session->evaluate(inputs);
            for (std::size_t i = 0; i < outputs.size(); ++i)
                outputs[i].observe(disturbed.at(i));
        }
    } catch (const Failure& failure) {
        throw unsupported("It does not run with rounding errors added, so their growth is unknown: " +
                          failure.reason().detail);
    }

    Answer answer;
    for (const MovingOutput& output : outputs) {
        const TensorSketch& sketch = answer.tensors.emplace_back(output.compared(judged, noise));
        const std::string name = singleLine(graph.output(static_cast<int>(answer.tensors.size() - 1)).name());
        if (!sketch.finite)
            throw unsupported(Message("The output '%1' is too large to be compared.").arg(name));
        if (!std::isfinite(sketch.slack))
            throw unsupported(Message("Rounding alone can change the size of '%1', or make it overflow.").arg(name));
    }
    const auto isEmpty = [](const TensorSketch& sketch) { return sketch.size == 0; };
    if (std::ranges::all_of(ranked, std::identity()) && std::ranges::all_of(answer.tensors, isEmpty))
        throw unsupported("It finds nothing in these inputs, so there is nothing to compare. Give it real ones.");
    static constexpr double negligible = 0.01;
    const auto isSwamped = [](const TensorSketch& sketch) {
        return sketch.slack > std::max(sketch.norm, negligible) / 2;
    };
    if (std::ranges::all_of(answer.tensors, isSwamped))
        throw unsupported("Rounding alone can change its outputs by half.");
    return answer;
}

} // namespace layerbench::ort
