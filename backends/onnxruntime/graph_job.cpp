/// A layer or a model of ours, written as ONNX. Its data changes layout off the clock, as a user's would come that way.
#include "backends/onnxruntime/api/model_source.h"
#include "backends/onnxruntime/job.h"
#include "backends/runtime/service/requested_graph.h"
#include "core/graph/npy/npy.h"
#include "core/onnx/writing/layout.h"
#include "core/onnx/writing/writer.h"
#include "core/protocol/case_data.h"

#include <cmath>
#include <cstring>
#include <deque>
#include <fstream>
#include <utility>

namespace layerbench::ort {
namespace {

bool areAllFinite(const std::vector<float>& elements)
{
    return std::ranges::all_of(elements, [](float element) { return std::isfinite(element); });
}

std::vector<float> floatsOf(const OnnxTensor& tensor)
{
    std::vector<float> elements(elementCount(tensor.shape));
    if (tensor.type == onnx::TensorProto::FLOAT)
        std::memcpy(elements.data(), tensor.bytes.data(), tensor.bytes.size());
    else // a model can give its ids back
        std::ranges::transform(tensor.numbers(), elements.begin(), [](double id) { return static_cast<float>(id); });
    return elements;
}

void saveArtifact(const std::string& path, const std::string& bytes)
{
    std::ofstream file(path, std::ios::binary);
    if (!(file << bytes).flush())
        throw InputError(Message("Cannot write '%1'.").arg(path));
}

class GraphJob : public Job
{
public:
    GraphJob(SessionSettings settings, const PrepareRequest& request)
        : m_settings(std::move(settings)),
          m_graph(graphOf(request)),
          m_tensorFolder(request.tensorFolder),
          m_copyCount(request.copies - 1)
    {
        requireRunnable(m_graph, request.pass);
        if (m_settings.device != cpuDevice && m_graph.has<ops::Transfer>())
            throw unsupported("ONNX has no op that copies between a device and the host.");
        if (m_settings.device != cpuDevice && m_graph.isForInference())
            throw unsupported(
                "In f32, ONNX Runtime's quantised products and its attention with a cache are for the CPU.");
    }

    Prepared prepare() override
    {
        WrittenOnnx written = writtenModel();
        m_outputAxes = written.outputAxes;
        std::shared_ptr source = std::make_shared<const ModelSource>(sourceOf(written.model));
        // The source has its own weights now. Clearing a message would keep their memory.
        const std::unique_ptr<onnx::GraphProto> graph(written.model.release_graph());
        graph->mutable_initializer()->DeleteSubrange(0, graph->initializer_size());
        m_session.emplace(m_settings, source);
        while (std::ssize(m_copies) < m_copyCount)
            m_copies.emplace_back(m_settings, source).forgetSource();
        source.reset();

        NamedTensors inputs;
        const std::vector<SeededTensor> given = seededTensors(m_graph);
        for (int number = 0; number < std::ssize(m_graph.inputs); ++number) {
            const bool holdsIds = m_graph.tensors[given[number].tensor].type == DataType::I32;
            const writing::Layout& axes = written.inputAxes[number];
            inputs[graph->input(number).name()] =
                holdsIds ? input<std::int32_t>(onnx::TensorProto::INT32, given[number], axes)
                         : input<float>(onnx::TensorProto::FLOAT, given[number], axes);
        }
        Properties inPlace;
        for (const WrittenCache& cache : std::exchange(written.caches, {})) {
            const std::span bytes = std::as_bytes(std::span(cache.elements));
            inputs[cache.input] = {onnx::TensorProto::FLOAT, cache.shape, {bytes.begin(), bytes.end()}};
            inPlace[cache.output] = cache.input;
        }
        for (Session& copy : m_copies)
            copy.bind(inputs, {}, inPlace);
        m_session->bind(std::move(inputs), {}, inPlace);
        Prepared prepared = m_session->prepared();
        prepared.implementation.origin = written.origin;
        if (m_graph.has<ops::QuantizedLinear>())
            prepared.implementation.quantizedMath = QuantizedMath::Int8Activations;
        return prepared;
    }

    Session& session() override { return *m_session; }
    Session& nextSession() override
    {
        m_turn = m_turn < m_copies.size() ? m_turn + 1 : 0;
        return m_turn == 0 ? *m_session : m_copies[m_turn - 1];
    }
    std::function<void()> otherCopiesCall() override
    {
        if (m_copies.empty())
            return nullptr;
        return [this] { std::ranges::for_each(m_copies, &Session::call); };
    }
    OnnxFile model() const override { return {.model = writtenModel().model}; }

    Answer check(const CheckRequest& request) override
    {
        const CheckScope& scope = request.scope;
        if (scope.calls > 0)
            return drawnAnswer(scope);
        Answer answer{scope};
        std::vector<std::vector<float>> computed = outputs();
        for (const AnswerPart& part : answerParts(m_graph, Pass::Forward)) {
            const TensorInfo& info = m_graph.tensors[part.tensor];
            std::vector<float> elements = std::move(computed[answer.tensors.size()]);
            if (!request.folder.empty())
                writeNpy<float>(request.folder + '/' + part.file, info.shape, elements);
            // The examples that are not compared must have been written all the same.
            if (info.perExample && !scope.examples.empty() && areAllFinite(elements))
                elements = rowsOf(elements, info.shape[0], scope.examples);
            answer.tensors.push_back(sketchOf<float>(part.name, elements));
        }
        if (!request.folder.empty()) {
            saveArtifact(request.folder + "/plan.txt", m_session->plan());
            saveArtifact(request.folder + "/model.onnx", writtenModel().model.SerializeAsString());
        }
        return answer;
    }

private:
    WrittenOnnx writtenModel() const
    {
        return writeOnnx(m_graph, m_settings.newestOpset, m_tensorFolder, m_settings.threads);
    }

    template <typename Element>
    OnnxTensor input(onnx::TensorProto::DataType type, const SeededTensor& given, const writing::Layout& axes) const
    {
        const Shape& shape = m_graph.tensors[given.tensor].shape;
        const std::vector elements =
            writing::transposed(givenRows<Element>(m_graph, given, m_tensorFolder), shape, axes);
        const std::span bytes = std::as_bytes(std::span(elements));
        return {type, writing::reordered(shape, axes), {bytes.begin(), bytes.end()}};
    }

    /// Of a new call, in our layout.
    std::vector<std::vector<float>> outputs()
    {
        std::vector<std::vector<float>> all;
        std::vector<OnnxTensor> computed = (m_copies.empty() ? *m_session : m_copies.back()).outputs();
        for (OnnxTensor& output : std::span(computed).first(m_outputAxes.size())) {
            const writing::Layout& axes = m_outputAxes.at(all.size());
            const Shape expected = writing::reordered(m_graph.tensors[m_graph.outputs[all.size()]].shape, axes);
            if (output.shape != expected) {
                const std::string detail = Message("Output %1 should have the shape %2, and has %3.")
                                               .arg(all.size(), shapeText(expected), shapeText(output.shape));
                throw Failure(Status::Wrong, {reasons::mismatch, detail});
            }
            std::vector<float> elements = floatsOf(std::exchange(output, {}));
            all.push_back(writing::transposed(std::move(elements), expected, writing::inverseOf(axes)));
        }
        return all;
    }

    Answer drawnAnswer(const CheckScope& scope)
    {
        Answer answer;
        for (const AnswerPart& part : answerParts(m_graph, Pass::Forward))
            answer.tensors.push_back({.name = part.name, .size = elementCount(m_graph.tensors[part.tensor].shape)});
        for (Index call = 0; call < scope.calls; ++call) {
            const std::vector<std::vector<float>> computed = outputs();
            for (std::size_t number = 0; number < computed.size(); ++number) {
                TensorSketch& drawn = answer.tensors[number];
                drawn.finite = drawn.finite && areAllFinite(computed[number]);
                for (const Index position : scope.positions)
                    drawn.values.push_back(drawn.finite ? computed[number].at(position) : 0);
            }
        }
        return answer;
    }

    SessionSettings m_settings;
    Graph m_graph;
    std::string m_tensorFolder;
    Index m_copyCount;
    std::vector<writing::Layout> m_outputAxes;
    std::optional<Session> m_session;
    std::deque<Session> m_copies;
    std::size_t m_turn = 0;
};

} // namespace

std::unique_ptr<Job> graphJob(const SessionSettings& settings, const PrepareRequest& request)
{
    return std::make_unique<GraphJob>(settings, request);
}

} // namespace layerbench::ort
