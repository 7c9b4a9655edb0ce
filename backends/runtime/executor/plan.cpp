#include "backends/runtime/executor/plan.h"

#include "backends/runtime/executor/frozen_norm.h"
#include "backends/runtime/executor/work_shares.h"
#include "backends/runtime/rewriting/fusion.h"
#include "core/text/strings.h"

#include <algorithm>
#include <ranges>

namespace layerbench {
namespace {

TensorRole gradientRole(const TensorInfo& info)
{
    return info.role == TensorRole::Intermediate ? info.role : TensorRole::Output;
}

std::vector<TensorId> inputsAndOutputsOf(const Graph& graph)
{
    std::vector<TensorId> ends = graph.inputs;
    ends.insert(ends.end(), graph.outputs.begin(), graph.outputs.end());
    return ends;
}

} // namespace

Plan::Plan(Engine& engine, Graph graph, Pass pass, Mode mode, std::string tensorFolder,
           const std::optional<Graph>& slice)
    : Plan(engine, std::move(graph), pass, mode, std::move(tensorFolder), slice, nullptr)
{
}

Plan::Plan(Engine& engine, Graph graph, Pass pass, Mode mode, std::string tensorFolder,
           const std::optional<Graph>& slice, const Plan* original)
    : m_engine(engine),
      m_case(std::move(graph)),
      m_graph(slice.value_or(m_case)),
      m_pass(pass),
      m_mode(mode),
      m_tensorFolder(std::move(tensorFolder))
{
    if (slice) {
        m_slices = m_case.tensors[m_case.inputs[0]].shape[0] / m_graph.tensors[m_graph.inputs[0]].shape[0];
        for (const TensorId end : inputsAndOutputsOf(m_case))
            m_wholes[end] = allocate(m_case.tensors[end], m_case.tensors[end].role);
    }
    std::vector<FoldedNorm> folds;
    if (m_graph.isModel && mode == Mode::Fused) {
        folds = pass == Pass::Forward ? foldNorms(m_graph) : folds;
        m_hasFused = foldPaddings(m_graph, pass) || !folds.empty();
    }
    if (m_graph.isModel && mode != Mode::Eager && pass == Pass::Forward)
        m_pool.emplace(engine, m_graph);
    m_values.resize(m_graph.tensors.size());
    m_gradients.resize(m_graph.tensors.size());
    if (original)
        copyGivenTensors(*original);
    else
        loadGivenTensors(folds);
    for (const Node& node : m_pool ? std::span<const Node>() : m_graph.nodes) {
        const TensorInfo& info = m_graph.tensors[node.output];
        m_values[node.output] = node.isReshape() ? view(*m_values[node.inputs[0]], info) : allocate(info, info.role);
    }
    for (const TensorId output : pass == Pass::Forward ? std::vector<TensorId>() : m_graph.outputs) {
        m_upstreams.push_back(allocate(m_graph.tensors[output], TensorRole::Input));
        if (m_graph.tensors[output].differentiable || !m_graph.isModel)
            m_gradients[output] = m_upstreams.back();
    }
    fillUpstreams({});
    if (m_graph.training && m_upstreams[0]->dataType() != DataType::F32)
        throw unsupported("Training in a half type would need a copy of the weights in f32.");
}

std::unique_ptr<Plan> Plan::copy() const
{
    return std::unique_ptr<Plan>(new Plan(m_engine, m_case, m_pass, m_mode, m_tensorFolder, std::nullopt, this));
}

void Plan::build()
{
    std::vector<BoundOp> bound = bind();
    const std::vector<int> readings = m_graph.readings();
    for (std::size_t first = 0, count = 1; first < bound.size(); first += count) {
        Step step = longestStep(bound, first);
        count = step.nodes.size();
        m_hasFused = m_hasFused || count > 1;
        step.hasBackward = step.kernel && bound[first + count - 1].tensors.training();
        for (std::size_t node = first + count; node-- > first;) {
            for (const BoundOp& sum : bound[node].gradientSums) {
                if (count == 1 || !step.kernel->takesOver(sum))
                    step.gradientSums.push_back(stepOf(sum));
            }
        }
        discardPackedWeights(step, readings);
        if (step.kernel || !step.gradientSums.empty())
            m_steps.push_back(std::move(step));
    }
    if (m_graph.training) {
        std::vector<Trainer::Trained> weights;
        for (const TensorId weight : m_graph.trainableWeights())
            weights.push_back({m_values[weight], m_gradients[weight]});
        m_trainer.emplace(m_engine, m_graph.training->optimizer, weights);
    }
    m_call = m_slices > 1 ? m_engine.record([this] { launchSlices(); }) : m_engine.record([this] { launch(); });
}

Plan::Step Plan::longestStep(std::vector<BoundOp>& bound, std::size_t first)
{
    for (std::size_t count = m_mode == Mode::Fused ? chainLength(m_graph, first) : 1;; --count) {
        const std::span ops = std::span(bound).subspan(first, count);
        const Tensor* buffer = m_pool ? place(ops, first) : nullptr;
        Step step;
        if (count > 1 && std::ranges::any_of(ops, isFrozenNormWithGradient))
            continue;
        if (count > 1)
            step.kernel = m_engine.createFusedKernel(ops);
        else if (!m_graph.nodes[first].isReshape())
            step = stepOf(ops[0]);
        if (count > 1 && !step.kernel)
            continue;
        step.nodes = std::span(m_graph.nodes).subspan(first, count);
        if (buffer && m_pool->serves(step.nodes.back().output))
            m_pool->occupy(*buffer, step.nodes.back().output);
        return step;
    }
}

const Tensor* Plan::place(std::span<BoundOp> ops, std::size_t first)
{
    const std::span nodes = std::span(m_graph.nodes).subspan(first, ops.size());
    const auto isPooled = [this](const Node& node) { return !node.isReshape() && m_pool->serves(node.output); };
    Index largest = 0;
    for (const Node& node : nodes | std::views::filter(isPooled))
        largest = std::max(largest, elementCount(m_graph.tensors[node.output].shape));
    // A fused kernel writes the tensors inside its chain in place, if at all.
    const Tensor* buffer = bufferToAddTo(nodes, first);
    if (!buffer && largest > 0)
        buffer = &m_pool->vacantFor(first, largest);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const TensorInfo& info = m_graph.tensors[nodes[i].output];
        Tensor*& output = m_values[nodes[i].output];
        if (isPooled(nodes[i]) || nodes[i].isReshape())
            output = view(nodes[i].isReshape() ? *m_values[nodes[i].inputs[0]] : *buffer, info);
        else if (!output)
            output = allocate(info, info.role);
        ops[i].tensors.output = output;
        std::ranges::transform(nodes[i].inputs, ops[i].tensors.inputs.begin(),
                               [this](TensorId input) { return m_values[input]; });
    }
    return buffer;
}

const Tensor* Plan::bufferToAddTo(std::span<const Node> nodes, std::size_t first) const
{
    const auto* sum = nodes.size() > 1 ? std::get_if<ops::Binary>(&nodes[1].op) : nullptr;
    if (!sum || sum->function != BinaryFunction::Add || !m_engine.addsInPlace(nodes[0].op) ||
        !m_pool->serves(nodes.back().output))
        return nullptr;
    const TensorId operand = nodes[1].inputs[nodes[1].inputs[0] == nodes[0].output ? 1 : 0];
    const auto hasItsShape = [&](const Node& node) {
        return m_graph.tensors[node.output].shape == m_graph.tensors[operand].shape;
    };
    if (!std::ranges::all_of(nodes, hasItsShape))
        return nullptr;
    const Tensor* buffer = m_pool->lastReadBy(first + 1, operand);
    return std::ranges::any_of(nodes[0].inputs, [&](TensorId input) { return m_pool->bufferOf(input) == buffer; })
               ? nullptr
               : buffer;
}

/// A case would otherwise hold most of its weights twice.
void Plan::discardPackedWeights(const Step& step, const std::vector<int>& readings)
{
    const Node& node = step.nodes.front();
    std::span<const TensorId> weights;
    if (std::holds_alternative<ops::CachedAttention>(node.op))
        weights = std::span(node.inputs).subspan(3);
    else if (std::holds_alternative<ops::Convolution>(node.op) || std::holds_alternative<ops::Linear>(node.op) ||
             std::holds_alternative<ops::QuantizedLinear>(node.op))
        weights = std::span(node.inputs).subspan(1, 1);
    for (const TensorId weight : m_pass == Pass::Forward ? weights : weights.first(0)) {
        if (m_graph.tensors[weight].role == TensorRole::Weight && readings[weight] == 1 &&
            step.kernel->hasPacked(*m_values[weight]))
            m_engine.discard(*m_values[weight]);
    }
}

Implementation Plan::implementation() const
{
    Implementation all{kernelNames(), origin()};
    for (const Step& step : m_steps) {
        if (step.kernel)
            all.quantizedMath = std::max(all.quantizedMath, step.kernel->quantizedMath());
    }
    return all;
}

std::string Plan::kernelNames() const
{
    std::vector<std::string> names;
    for (const Step& step : m_steps) {
        if (!step.kernel)
            continue;
        std::string name = step.kernel->implementation().text;
        if (std::ranges::find(names, name) == names.end())
            names.push_back(std::move(name));
    }
    if (m_trainer)
        names.push_back(m_trainer->implementation());
    if (names.empty())
        return "view";
    if (m_slices > 1)
        return Message("%1 (in %2 slices)").arg(joined(names, " + "), m_slices);
    return joined(names, " + ") + (m_mode == Mode::Fused && !m_hasFused ? " (nothing fused)" : "");
}

Origin Plan::origin() const
{
    WorkShares shares;
    for (const Step& step : m_steps) {
        if (step.kernel)
            shares.addKernel(step.kernel->implementation().origin, m_graph, step.nodes,
                             step.hasBackward ? m_pass : Pass::Forward);
    }
    if (m_trainer)
        shares.addUpdate(m_trainer->origin(), m_graph);
    return shares.origin();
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
        return node.isReshape();
    const TensorInfo& input = m_graph.tensors[node.inputs[operand]];
    const bool isAdded =
        binary->function == BinaryFunction::Add || (binary->function == BinaryFunction::Subtract && operand == 0);
    // A fused kernel may use the gradients inside its chain as it likes.
    const bool mayBeInChain = m_mode == Mode::Fused && (input.role == TensorRole::Intermediate ||
                                                        m_graph.tensors[node.output].role != TensorRole::Output);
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
    return {isFrozenNormWithGradient(op) ? frozenNormKernel(m_engine, op) : m_engine.createKernel(op.op, op.tensors),
            m_mode == Mode::Eager ? op.tensors : KernelTensors()};
}

void Plan::runForward(const Step& step) const
{
    if (step.renewed.output)
        m_engine.renew(*step.renewed.output);
    if (step.kernel)
        step.kernel->forward();
}

void Plan::runBackward(const Step& step) const
{
    for (Tensor* gradient : step.renewed.inputGradients) {
        if (gradient)
            m_engine.renew(*gradient);
    }
    if (step.hasBackward)
        step.kernel->backward();
}

void Plan::readSlices(Index number) const
{
    for (const TensorId input : m_slices > 1 ? m_graph.inputs : std::span<const TensorId>())
        m_engine.readSlice(whole(input), number, *m_values[input]);
}

void Plan::writeSlices(Index number) const
{
    for (const TensorId output : m_slices > 1 ? m_graph.outputs : std::span<const TensorId>())
        m_engine.writeSlice(*m_values[output], number, whole(output));
}

void Plan::launch() const
{
    for (const Step& step : m_steps)
        runForward(step);
    if (m_pass == Pass::Forward)
        return;
    for (const Step& step : std::views::reverse(m_steps)) {
        runBackward(step);
        for (const Step& sum : step.gradientSums)
            runForward(sum);
    }
    if (m_trainer)
        m_trainer->step();
}

void Plan::launchSlices() const
{
    for (Index number = 0; number < m_slices; ++number) {
        readSlices(number);
        launch();
        writeSlices(number);
    }
}

} // namespace layerbench
