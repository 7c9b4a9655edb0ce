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
        const double smooth = std::max(ordinary, noise.isStepped ? noiseMargin * quantisedNoise : 0);
        const bool isReordered = m_quantiles && m_inOrder.slack > 10 * smooth * m_inOrder.norm;
        TensorSketch sketch = isReordered ? *m_quantiles : m_inOrder;
        // Likewise, the next tie of an ArgMax may lie between any two classes. A quantised number moves by one step.
        if (sketch.slack > 0 && !isReordered && m_plain[0].type == onnx::TensorProto::INT64)
            sketch.slack += m_range;
        sketch.slack = std::max(sketch.slack, ordinary * sketch.norm) - toleranceOf(judged) * sketch.norm;
        // Outputs that have faded are lost among the smallest numbers of f16.
        if (judged == DataType::F16 || noise.fileType == DataType::F16)
            sketch.slack += 0x1p-20 * std::sqrt(static_cast<double>(sketch.size));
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

/// A mask is a very low number that stands for minus infinity. It would set the unit of all errors.
void requireNoMask(const OutputTensors& outputs)
{
    constexpr double highestMask = -9000;
    std::vector<double> numbers;
    for (const std::vector<OnnxTensor>& output : outputs)
        std::ranges::copy_if(comparableNumbers(output, {}), std::back_inserter(numbers),
                             [](double number) { return std::isfinite(number); });
    const double lowest = numbers.empty() ? 0 : std::ranges::min(numbers);
    double rest = 0;
    for (const double number : numbers)
        rest = std::max(rest, number > lowest / 2 ? std::abs(number) : 0);
    if (lowest <= highestMask && rest > 0 && rest < -lowest / 100) {
        const Message why("Its outputs are masked with %1, beside which errors in the rest would not show.");
        throw Failure(Status::Unsupported, {reasons::unchecked, why.arg(scientificText(lowest))});
    }
}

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
    requireNoMask(plain);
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
    const auto isClear = [](const TensorSketch& sketch) { return sketch.slack < sketch.norm / 2; };
    const auto isZero = [](const TensorSketch& sketch) { return sketch.norm == 0; };
    if (std::ranges::none_of(answer.tensors, isClear) && !std::ranges::all_of(answer.tensors, isZero))
        throw unsupported("Rounding alone can change its outputs by half.");
    return answer;
}

} // namespace layerbench::ort
