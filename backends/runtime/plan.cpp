#include "backends/runtime/plan.h"

#include "backends/runtime/case_data.h"
#include "backends/runtime/fusion.h"
#include "backends/runtime/transfer.h"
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

bool isReshape(const Node& node)
{
    return std::holds_alternative<ops::Reshape>(node.op);
}

TensorRole gradientRole(const TensorInfo& info)
{
    return info.role == TensorRole::Intermediate ? info.role : TensorRole::Output;
}

bool isFinite(const std::vector<float>& elements)
{
    return std::ranges::all_of(elements, [](float element) { return std::isfinite(element); });
}

} // namespace

Plan::Plan(Engine& engine, Graph graph, Pass pass, Mode mode)
    : m_engine(engine),
      m_graph(std::move(graph)),
      m_pass(pass),
      m_mode(mode),
      m_values(m_graph.tensors.size()),
      m_gradients(m_graph.tensors.size())
{
    for (const SeededTensor& seeded : seededTensors(m_graph)) {
        const TensorInfo& info = m_graph.tensors[seeded.tensor];
        m_values[seeded.tensor] = allocate(info, info.role);
        Tensor& tensor = *m_values[seeded.tensor];
        if (info.type == ElementType::Int32) {
            const std::vector ids = seededRows<std::int32_t>(info, seeded.seed);
            m_engine.upload(tensor, std::as_bytes(std::span(ids)));
        } else {
            uploadNumbers(m_engine, tensor, seededRows<float>(info, seeded.seed));
        }
    }
    for (const Node& node : m_graph.nodes) {
        const TensorInfo& info = m_graph.tensors[node.output];
        m_values[node.output] = isReshape(node) ? view(*m_values[node.inputs[0]], info) : allocate(info, info.role);
    }
    if (m_pass == Pass::Backward) {
        m_upstream = m_gradients[m_graph.output] = allocate(m_graph.tensors[m_graph.output], TensorRole::Input);
        fillUpstream({});
    }
}

void Plan::build()
{
    const std::vector<BoundOp> bound = bind();
    for (std::size_t first = 0, count = 1; first < bound.size(); first += count) {
        Step step;
        count = m_mode == Mode::Fused ? chainLength(m_graph, first) : 1;
        while (count > 1 && !(step.kernel = m_engine.createFusedKernel(std::span(bound).subspan(first, count))))
            --count;
        m_hasFused = m_hasFused || count > 1;
        if (count == 1 && !isReshape(m_graph.nodes[first]))
            step = stepOf(bound[first]);
        step.hasBackward = step.kernel && bound[first + count - 1].tensors.training();
        for (std::size_t node = first + count; node-- > first;) {
            for (const BoundOp& sum : bound[node].gradientSums) {
                if (count == 1 || !step.kernel->takesOver(sum))
                    step.gradientSums.push_back(stepOf(sum));
            }
        }
        if (step.kernel || !step.gradientSums.empty())
            m_steps.push_back(std::move(step));
    }
    m_call = m_engine.record([this] { launch(); });
}

Answer Plan::answer(const CheckScope& scope)
{
    poisonOutputs();
    if (scope.calls > 0)
        return drawnAnswer(scope);
    const bool changesUpstream = m_pass == Pass::Backward && !(scope.examples.empty() && scope.silenced.empty());
    if (changesUpstream)
        fillUpstream(scope);
    call();
    m_engine.synchronize();

    Answer result{scope};
    for (const AnswerPart& part : answerParts(m_graph, m_pass)) {
        const TensorInfo& info = m_graph.tensors[part.tensor];
        std::vector<float> elements = download(part);
        // The examples that are not compared must have been written all the same.
        if (info.perExample && !scope.examples.empty() && isFinite(elements))
            elements = rowsOf(elements, info.shape[0], scope.examples);
        result.tensors.push_back(sketchOf<float>(part.name, elements));
    }
    if (changesUpstream) // only now, since a gradient can be a view of it
        fillUpstream({});
    return result;
}

std::string Plan::implementation() const
{
    std::vector<std::string> names;
    for (const Step& step : m_steps) {
        if (!step.kernel)
            continue;
        std::string name = step.kernel->implementation();
        if (std::ranges::find(names, name) == names.end())
            names.push_back(std::move(name));
    }
    if (names.empty())
        return "view";
    return joined(names, " + ") + (m_mode == Mode::Fused && !m_hasFused ? " (nothing fused)" : "");
}

std::optional<Reason> Plan::warning() const
{
    for (const Step& step : m_steps) {
        if (std::optional<Reason> warning = step.kernel ? step.kernel->warning() : std::nullopt)
            return warning;
    }
    return std::nullopt;
}

Tensor* Plan::allocate(TensorInfo info, TensorRole role)
{
    info.role = role;
    Tensor* tensor = m_storage.emplace_back(m_engine.allocate(info)).get();
    if (role == TensorRole::Intermediate || role == TensorRole::Output)
        m_written.push_back(tensor);
    return tensor;
}

Tensor* Plan::view(const Tensor& tensor, TensorInfo info)
{
    info.role = tensor.info().role;
    return m_storage.emplace_back(m_engine.view(tensor, info)).get();
}

void Plan::poisonOutputs()
{
    // Intermediates too, since an output can be a view of one.
    for (Tensor* tensor : m_written)
        uploadNumbers(m_engine, *tensor, std::vector(tensor->size(), std::numeric_limits<float>::quiet_NaN()));
}

std::vector<float> Plan::download(const AnswerPart& part) const
{
    return downloadNumbers(m_engine, *(part.gradient ? m_gradients : m_values)[part.tensor]);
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

void Plan::fillUpstream(const CheckScope& scope)
{
    Tensor& upstream = *m_upstream;
    std::vector<float> elements = seededRows<float>(upstream.info(), seedOf(SeedStream::Upstream), scope.examples);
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

std::vector<BoundOp> Plan::bind()
{
    const std::size_t count = m_graph.nodes.size();
    std::vector<BoundOp> bound(count);
    // Backwards, so that the gradient of each op's output is complete before the op is bound to it.
    for (std::size_t number = count; number-- > 0;) {
        const Node& node = m_graph.nodes[number];
        KernelTensors tensors{
            .output = m_values[node.output], .outputGradient = m_gradients[node.output], .mode = m_mode};
        for (std::size_t operand = 0; operand < node.inputs.size(); ++operand) {
            const TensorId input = node.inputs[operand];
            const TensorInfo& info = m_graph.tensors[input];
            Tensor* written = nullptr;
            if (tensors.training() && info.differentiable) {
                written = passesGradientOn(node, operand) ? nullptr : allocate(info, gradientRole(info));
                addGradient(input, written ? written : view(*tensors.outputGradient, info), bound[number].gradientSums);
            }
            tensors.inputs.push_back(m_values[input]);
            tensors.inputGradients.push_back(written);
        }
        bound[number].op = node.op;
        bound[number].tensors = std::move(tensors);
    }
    return bound;
}

bool Plan::passesGradientOn(const Node& node, std::size_t operand) const
{
    const auto* binary = std::get_if<ops::Binary>(&node.op);
    if (!binary)
        return isReshape(node);
    const TensorInfo& input = m_graph.tensors[node.inputs[operand]];
    const bool isAdded =
        binary->function == BinaryFunction::Add || (binary->function == BinaryFunction::Subtract && operand == 0);
    // A fused kernel may use the gradients inside its chain as it likes.
    const bool mayBeInChain =
        m_mode == Mode::Fused && (input.role == TensorRole::Intermediate || node.output != m_graph.output);
    return isAdded && !mayBeInChain && input.shape == m_graph.tensors[node.output].shape;
}

void Plan::addGradient(TensorId tensor, Tensor* gradient, std::vector<BoundOp>& sums)
{
    if (m_gradients[tensor]) {
        const TensorInfo& info = m_graph.tensors[tensor];
        Tensor* sum = allocate(info, gradientRole(info));
        sums.push_back(
            {ops::Binary{BinaryFunction::Add},
             {.inputs = {m_gradients[tensor], gradient}, .output = sum, .inputGradients = {{}, {}}, .mode = m_mode}});
        gradient = sum;
    }
    m_gradients[tensor] = gradient;
}

Plan::Step Plan::stepOf(const BoundOp& op)
{
    return {m_engine.createKernel(op.op, op.tensors), m_mode == Mode::Eager ? op.tensors : KernelTensors()};
}

void Plan::runForward(const Step& step) const
{
    if (step.renewed.output)
        m_engine.renew(*step.renewed.output);
    if (step.kernel)
        step.kernel->forward();
}

void Plan::launch() const
{
    for (const Step& step : m_steps)
        runForward(step);
    if (m_pass == Pass::Forward)
        return;
    for (const Step& step : std::views::reverse(m_steps)) {
        for (Tensor* gradient : step.renewed.inputGradients) {
            if (gradient)
                m_engine.renew(*gradient);
        }
        if (step.hasBackward)
            step.kernel->backward();
        for (const Step& sum : step.gradientSums)
            runForward(sum);
    }
}

} // namespace layerbench
