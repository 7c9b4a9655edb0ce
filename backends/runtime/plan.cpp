#include "backends/runtime/plan.h"

#include "backends/runtime/case_data.h"
#include "core/text/strings.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

namespace layerbench {
namespace {

std::vector<float> rowsOf(const std::vector<float>& elements, Index rowCount, const std::vector<Index>& rows)
{
    const Index rowSize = std::ssize(elements) / rowCount;
    std::vector<float> selected;
    for (const Index row : rows)
        selected.insert(selected.end(), elements.begin() + row * rowSize, elements.begin() + (row + 1) * rowSize);
    return selected;
}

} // namespace

Plan::Plan(Engine& engine, Graph graph, Pass pass)
    : m_engine(engine), m_graph(std::move(graph)), m_pass(pass), m_gradients(m_graph.tensors.size())
{
    for (const TensorInfo& info : m_graph.tensors)
        m_values.push_back(allocate(info, info.role));

    for (const SeededTensor& seeded : seededTensors(m_graph)) {
        Tensor& tensor = *m_values[seeded.tensor];
        const auto upload = [&](const auto& elements) { m_engine.upload(tensor, std::as_bytes(std::span(elements))); };
        if (tensor.info().type == ElementType::Int32)
            upload(seededRows<std::int32_t>(tensor.info(), seeded.seed));
        else
            upload(seededRows<float>(tensor.info(), seeded.seed));
    }
    if (m_pass == Pass::Backward) {
        m_gradients[m_graph.output] = allocate(m_graph.tensors[m_graph.output], TensorRole::Input);
        fillUpstream({});
    }
}

void Plan::build()
{
    // Backwards, so that the gradient of each op's output is complete before the op is bound to it.
    for (const Node& node : std::views::reverse(m_graph.nodes))
        m_steps.push_back(createStep(node));
    std::ranges::reverse(m_steps);
    m_call = m_engine.record([this] { launch(); });
}

Answer Plan::answer(const CheckScope& scope)
{
    for (const std::unique_ptr<Tensor>& tensor : m_storage) {
        if (tensor->info().role == TensorRole::Output) {
            const std::vector poison(tensor->size(), std::numeric_limits<float>::quiet_NaN());
            m_engine.upload(*tensor, std::as_bytes(std::span(poison)));
        }
    }
    const bool changesUpstream = m_pass == Pass::Backward && !(scope.examples.empty() && scope.silenced.empty());
    if (changesUpstream)
        fillUpstream(scope);
    call();
    m_engine.synchronize();
    if (changesUpstream)
        fillUpstream({});

    Answer result{scope};
    for (const AnswerPart& part : answerParts(m_graph, m_pass)) {
        const Tensor& tensor = *(part.gradient ? m_gradients : m_values)[part.tensor];
        std::vector<float> elements(tensor.size());
        m_engine.download(tensor, std::as_writable_bytes(std::span(elements)));
        // The examples that are not compared must have been written all the same.
        const auto isFinite = [](float element) { return std::isfinite(element); };
        if (tensor.info().perExample && !scope.examples.empty() && std::ranges::all_of(elements, isFinite))
            elements = rowsOf(elements, tensor.shape()[0], scope.examples);
        result.tensors.push_back(sketchOf<float>(part.name, elements));
    }
    return result;
}

std::string Plan::implementation() const
{
    std::vector<std::string> names;
    for (const Step& step : m_steps) {
        std::string name = step.kernel->implementation();
        if (std::ranges::find(names, name) == names.end())
            names.push_back(std::move(name));
    }
    return joined(names, " + ");
}

Tensor* Plan::allocate(TensorInfo info, TensorRole role)
{
    info.role = role;
    return m_storage.emplace_back(m_engine.allocate(info)).get();
}

void Plan::fillUpstream(const CheckScope& scope)
{
    Tensor& upstream = *m_gradients[m_graph.output];
    std::vector<float> elements = seededRows<float>(upstream.info(), seedOf(SeedStream::Upstream), scope.examples);
    silence(std::span(elements), scope.silenced);
    if (!scope.examples.empty()) {
        const Index rowSize = upstream.size() / upstream.shape()[0];
        std::vector<float> whole(upstream.size());
        for (Index i = 0; i < std::ssize(scope.examples); ++i)
            std::copy_n(elements.begin() + i * rowSize, rowSize, whole.begin() + scope.examples[i] * rowSize);
        elements = std::move(whole);
    }
    m_engine.upload(upstream, std::as_bytes(std::span(elements)));
}

Plan::Step Plan::createStep(const Node& node)
{
    Step step;
    KernelTensors tensors{.output = m_values[node.output], .outputGradient = m_gradients[node.output]};
    for (const TensorId input : node.inputs) {
        const TensorInfo& info = m_graph.tensors[input];
        const TensorRole role = info.role == TensorRole::Intermediate ? info.role : TensorRole::Output;
        Tensor* gradient = tensors.training() && info.differentiable ? allocate(info, role) : nullptr;
        tensors.inputs.push_back(m_values[input]);
        tensors.inputGradients.push_back(gradient);

        if (gradient && m_gradients[input]) {
            const KernelTensors sum{
                .inputs = {m_gradients[input], gradient}, .output = allocate(info, role), .inputGradients = {{}, {}}};
            step.gradientSums.push_back(m_engine.createKernel(ops::Binary{BinaryFunction::Add}, sum));
            gradient = sum.output;
        }
        m_gradients[input] = gradient;
    }
    step.kernel = m_engine.createKernel(node.op, tensors);
    return step;
}

void Plan::launch() const
{
    for (const Step& step : m_steps)
        step.kernel->forward();
    if (m_pass == Pass::Forward)
        return;
    for (const Step& step : std::views::reverse(m_steps)) {
        step.kernel->backward();
        for (const std::unique_ptr<Kernel>& sum : step.gradientSums)
            sum->forward();
    }
}

} // namespace layerbench
