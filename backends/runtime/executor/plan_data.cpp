/// The numbers that go into a plan, and those that come out.
#include "backends/runtime/engine/transfer.h"
#include "backends/runtime/executor/plan.h"
#include "core/graph/npy/npy.h"
#include "core/graph/seeded_draws.h"
#include "core/protocol/case_data.h"
#include "core/text/strings.h"

#include <cmath>
#include <fstream>
#include <limits>

namespace layerbench {
namespace {

bool isFinite(const std::vector<float>& elements)
{
    return std::ranges::all_of(elements, [](float element) { return std::isfinite(element); });
}

std::vector<float> givenNumbers(const Graph& graph, TensorId tensor, const std::string& folder)
{
    const std::vector<SeededTensor> all = seededTensors(graph);
    return givenRows<float>(graph, *std::ranges::find(all, tensor, &SeededTensor::tensor), folder);
}

} // namespace

void Plan::loadGivenTensors(const std::vector<FoldedNorm>& folds)
{
    const auto load = [this](TensorId tensor, const std::vector<float>& numbers) {
        m_values[tensor] = allocate(m_graph.tensors[tensor], m_graph.tensors[tensor].role);
        uploadNumbers(m_engine, whole(tensor), numbers);
    };
    for (const FoldedNorm& fold : folds) {
        const FoldedWeights folded =
            foldedWeights(fold, [this](TensorId tensor) { return givenNumbers(m_case, tensor, m_tensorFolder); });
        load(fold.kernel, folded.kernel);
        load(fold.bias, folded.bias);
    }
    for (const SeededTensor& given : seededTensors(m_case)) {
        const TensorInfo& info = m_graph.tensors[given.tensor];
        if (info.type == DataType::I32) {
            const std::vector ids = givenRows<std::int32_t>(m_case, given, m_tensorFolder);
            m_values[given.tensor] = allocate(info, info.role);
            m_engine.upload(whole(given.tensor), std::as_bytes(std::span(ids)));
        } else if (info.quantization) {
            const std::vector<std::byte> bytes = givenKernel(m_case, given, m_tensorFolder).packed();
            m_values[given.tensor] = allocate({.shape = {std::ssize(bytes) / 4}, .type = DataType::I32}, info.role);
            m_engine.upload(*m_values[given.tensor], bytes);
        } else if (!m_values[given.tensor]) {
            load(given.tensor, givenRows<float>(m_case, given, m_tensorFolder));
        }
    }
}

void Plan::copyGivenTensors(const Plan& original)
{
    std::vector<std::byte> bytes;
    for (TensorId tensor = 0; tensor < m_values.size(); ++tensor) {
        const Tensor* source = original.m_values[tensor];
        const TensorRole role = m_graph.tensors[tensor].role;
        if (source && role == TensorRole::Input)
            m_values[tensor] = view(*source, source->info());
        if (source && role == TensorRole::Weight) {
            bytes.resize(source->byteSize());
            m_engine.download(*source, bytes);
            m_values[tensor] = allocate(source->info(), role);
            m_engine.upload(*m_values[tensor], bytes);
        }
    }
}

Tensor& Plan::whole(TensorId tensor) const
{
    const auto sliced = m_wholes.find(tensor);
    return *(sliced == m_wholes.end() ? m_values[tensor] : sliced->second);
}

void Plan::restartTraining()
{
    if (!m_trainer)
        return;
    for (const TensorId weight : m_graph.trainableWeights())
        uploadNumbers(m_engine, *m_values[weight], givenNumbers(m_graph, weight, m_tensorFolder));
    m_trainer->reset();
}

void Plan::seedDraws(bool isSecondCall)
{
    for (const Step& step : m_steps) {
        const auto* noise = std::get_if<ops::Noise>(&step.nodes.front().op);
        if (noise && noise->seed)
            step.kernel->setDrawKey(isSecondCall ? nextDrawKey(*noise->seed) : *noise->seed);
    }
}

void Plan::fillUpstreams(const CheckScope& scope)
{
    const std::vector<SeededTensor> given = seededUpstreams(m_graph);
    for (std::size_t number = 0; number < m_upstreams.size(); ++number) {
        Tensor& upstream = *m_upstreams[number];
        std::vector<float> elements = givenRows<float>(m_graph, given[number], m_tensorFolder, scope.examples);
        if (number == 0)
            silence(std::span(elements), scope.silenced);
        if (!scope.examples.empty()) {
            const Index rowSize = upstream.size() / upstream.shape()[0];
            std::vector<float> whole(upstream.size());
            for (Index i = 0; i < std::ssize(scope.examples); ++i)
                std::copy_n(elements.begin() + i * rowSize, rowSize, whole.begin() + scope.examples[i] * rowSize);
            elements = std::move(whole);
        }
        uploadNumbers(m_engine, upstream, elements);
    }
}

void Plan::poisonOutputs()
{
    // Intermediates too, since an output can be a view of one.
    for (Tensor* tensor : m_written)
        uploadNumbers(m_engine, *tensor, std::vector(tensor->size(), std::numeric_limits<float>::quiet_NaN()));
}

std::vector<float> Plan::download(const AnswerPart& part) const
{
    return downloadNumbers(m_engine,
                           part.kind == AnswerPart::Kind::Gradient ? *m_gradients[part.tensor] : whole(part.tensor));
}

TensorSketch Plan::sketch(const AnswerPart& part, const CheckScope& scope, const std::string& folder) const
{
    const TensorInfo& info = m_case.tensors[part.tensor];
    std::vector<float> elements = download(part);
    if (!folder.empty())
        writeNpy<float>(folder + '/' + part.file, info.shape, elements);
    if (part.kind == AnswerPart::Kind::Update)
        subtractStart(std::span(elements), givenNumbers(m_graph, part.tensor, m_tensorFolder),
                      m_graph.training->optimizer);
    // The examples that are not compared must have been written all the same.
    if (info.perExample && !scope.examples.empty() && isFinite(elements))
        elements = rowsOf(elements, info.shape[0], scope.examples);
    return sketchOf<float>(part.name, elements);
}

Answer Plan::answer(const CheckScope& scope, const std::string& folder)
{
    // The draws that are checked are those that the plan goes on to by itself, after this call.
    if (!m_graph.drawingSteps.empty()) {
        seedDraws(false);
        call();
        m_engine.synchronize();
    }
    poisonOutputs();
    if (scope.calls > 0)
        return drawnAnswer(scope);
    const bool changesUpstreams = !scope.examples.empty() || !scope.silenced.empty();
    if (changesUpstreams)
        fillUpstreams(scope);
    restartTraining();
    for (Index step = 0; step < scope.steps; ++step) {
        if (step > 0)
            seedDraws(true);
        call();
    }
    m_engine.synchronize();

    Answer result{scope};
    for (const AnswerPart& part : answerParts(m_graph, m_pass))
        result.tensors.push_back(sketch(part, scope, folder));
    if (!folder.empty())
        writeSteps(folder + "/plan.txt");
    if (changesUpstreams) // only now, since a gradient can be a view of one
        fillUpstreams({});
    return result;
}

void Plan::writeSteps(const std::string& path) const
{
    std::ofstream file(path);
    if (m_slices > 1)
        file << "for each of " << m_slices << " slices of the batch:\n";
    for (const Step& step : m_steps) {
        if (!step.kernel)
            continue;
        std::vector<std::string> names;
        for (const Node& node : step.nodes)
            names.emplace_back(std::visit([](const auto& op) { return op.name; }, node.op));
        std::vector<std::string> shapes;
        for (const Shape& shape : m_graph.shapesOf(step.nodes.front().inputs))
            shapes.push_back(shapeText(shape));
        file << joined(names, " + ") << " of " << joined(shapes, ", ") << " to "
             << shapeText(m_graph.tensors[step.nodes.back().output].shape) << ": " << step.kernel->implementation().text
             << '\n';
    }
    if (m_trainer || m_steps.empty())
        file << (m_trainer ? m_trainer->implementation() : kernelNames()) << '\n';
    if (!file.flush())
        throw InputError(Message("Cannot write '%1'.").arg(path));
}

Answer Plan::drawnAnswer(const CheckScope& scope)
{
    Answer result;
    const std::vector<AnswerPart> parts = answerParts(m_graph, m_pass);
    for (const AnswerPart& part : parts)
        result.tensors.push_back({.name = part.name, .size = elementCount(m_graph.tensors[part.tensor].shape)});
    for (Index i = 0; i < scope.calls; ++i) {
        call();
        m_engine.synchronize();
        for (std::size_t number = 0; number < parts.size(); ++number) {
            const std::vector<float> elements = download(parts[number]);
            TensorSketch& drawn = result.tensors[number];
            drawn.finite = drawn.finite && isFinite(elements);
            for (const Index position : scope.positions)
                drawn.values.push_back(drawn.finite ? elements.at(position) : 0);
        }
    }
    return result;
}

} // namespace layerbench
