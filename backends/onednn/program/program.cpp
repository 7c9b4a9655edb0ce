#include "backends/onednn/program/program.h"

#include "backends/loops/shares.h"
#include "backends/onednn/program/bound_primitive.h"
#include "backends/runtime/engine/kernel_watch.h"
#include "core/text/strings.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace layerbench::onednn {
namespace {

/// A primitive plans for as many threads as there are when it is described.
class PlanningForOneThread
{
public:
    PlanningForOneThread() { omp_set_num_threads(1); }
    PlanningForOneThread(const PlanningForOneThread&) = delete;
    PlanningForOneThread& operator=(const PlanningForOneThread&) = delete;
    ~PlanningForOneThread() { omp_set_num_threads(m_threads); }

private:
    int m_threads = omp_get_max_threads();
};

void runSteps(const std::vector<Program::Step>& steps, Index round)
{
    for (const Program::Step& step : steps)
        step(round);
}

void runShares(const std::vector<std::vector<Program::Step>>& shares)
{
    std::exception_ptr failure;
#pragma omp parallel for schedule(static)
    for (Index number = 0; number < std::ssize(shares); ++number) {
        try {
            runSteps(shares[number], 0);
        } catch (...) {
#pragma omp critical
            failure = std::current_exception();
        }
    }
    if (failure)
        std::rethrow_exception(failure);
}

Program::Step watchedAsConversion(Program::Step step)
{
    return [step = std::move(step)](Index round) {
        KernelWatch* watch = KernelWatch::current;
        if (!watch) {
            step(round);
            return;
        }
        const auto start = std::chrono::steady_clock::now();
        step(round);
        watch->converting += std::chrono::steady_clock::now() - start;
    };
}

Program::Step watchedAsReference(Program::Step step)
{
    return [step = std::move(step)](Index round) {
        if (KernelWatch::current)
            KernelWatch::current->ranReference = true;
        step(round);
    };
}

/// Whether it does far more than one pass over its data. A product with a single column is only such a pass.
bool isProduct(const dnnl::primitive_desc_base& description)
{
    using Kind = dnnl::primitive::kind;
    const Kind kind = description.get_kind();
    if (kind == Kind::matmul)
        return description.dst_desc(0).get_dims().back() > 1;
    return kind == Kind::convolution || kind == Kind::deconvolution || kind == Kind::inner_product || kind == Kind::rnn;
}

} // namespace

Grade gradeOf(const dnnl::primitive_desc_base& description)
{
    if (!description)
        return Grade::Missing;
    const std::string_view name = description.impl_info_str();
    // A deconvolution is named after the convolution that it runs, as in "conv:any+ref:any".
    if (name.starts_with("ref") || name.find("+ref") != std::string_view::npos)
        return Grade::Reference;
    const bool isGemm = name.starts_with("gemm") || name.find(":gemm") != std::string_view::npos ||
                        name.find("+gemm") != std::string_view::npos;
    return isGemm ? Grade::Gemm : Grade::Specialized;
}

View Program::allocate(const Layout& layout)
{
    return layout.is_zero() ? View{} : View{layout, &m_buffers.emplace_back(layout.get_size())};
}

void Program::requireSinglePrecision() const
{
    if (!isSinglePrecision())
        throw dnnl::error(dnnl_unimplemented, "our own loops compute in single precision");
}

View Program::constant(const Layout& layout, std::vector<float> elements)
{
    View view = allocate(layout);
    convertNow(view.single(), elements.data(), view);
    return view;
}

View Program::filled(const Layout& layout, float value)
{
    return constant(layout, std::vector(elementCount(layout.get_dims()), value));
}

View Program::converted(const View& view, const Layout& layout)
{
    View result = staged(view, layout);
    addCopy(view, result);
    return result;
}

View Program::convertedWeights(const View& view, const Layout& layout, Changes changes)
{
    if (view.layout == layout || changes == Changes::EachRound || (changes == Changes::EachCall && !isRepeating()))
        return converted(view, layout);
    View packed = allocate(layout);
    if (changes == Changes::EachCall)
        m_beforeRounds->push_back(copying(view, packed));
    else
        takeIn(view, packed);
    return packed;
}

void Program::takeIn(const View& weights, const View& destination)
{
    convertNow(weights.layout, weights.buffer->data<std::byte>() + weights.position(0) * weights.elementBytes(),
               destination);
    m_packed.push_back(weights.buffer);
}

View Program::staged(const View& destination, const Layout& layout)
{
    return destination && destination.layout == layout ? destination.withLayout(layout) : allocate(layout);
}

void Program::add(const dnnl::primitive_desc_base& description, const Operands& operands)
{
    const bool isReference = gradeOf(description) == Grade::Reference;
    m_steps->push_back(isReference ? watchedAsReference(bind(description, operands)) : bind(description, operands));
    // The sum primitive only gets a few rows, such as the partial sums of our loops.
    m_primitives += description.get_kind() == dnnl::primitive::kind::sum ? 0 : 1;
    m_hasProduct = m_hasProduct || isProduct(description);
    m_usesReference = m_usesReference || isReference;
    if (const std::string name = description.impl_info_str(); std::ranges::find(m_names, name) == m_names.end())
        m_names.push_back(name);
}

void Program::addCopy(const View& source, const View& destination)
{
    if (destination && !source.startsAt(destination))
        m_steps->push_back(copying(source, destination));
}

void Program::addClear(const View& view)
{
    const Index width = view.elementBytes();
    const Shape shape = view.shape();
    const auto span = static_cast<Index>(view.layout.get_size()) / width;
    const auto clear = [view, width](Index round, Index first, Index count) {
        std::memset(view.buffer->data<std::byte>() + (view.position(round) + first) * width, 0, count * width);
    };
    if (shape.size() == 2 && shape[0] > 1 && span > view.size()) {
        m_steps->emplace_back([=, stride = view.layout.get_strides()[0]](Index round) {
            loops::forEachItem(shape[0], shape[1], [&](Index row) { clear(round, row * stride, shape[1]); });
        });
        return;
    }
    m_steps->emplace_back([clear, count = shape.size() == 2 ? view.size() : span](Index round) {
        loops::forEachShare(count, 1, [&](Index first, Index end) { clear(round, first, end - first); });
    });
}

void Program::addHostLoop(Step loop)
{
    requireSinglePrecision();
    addHostLoopOfAnyType(std::move(loop));
}

void Program::addHostLoopOfAnyType(Step loop)
{
    m_steps->push_back(std::move(loop));
    ++m_hostLoops;
}

void Program::repeat(Index rounds, const std::function<void()>& addSteps)
{
    m_beforeRounds = m_steps;
    std::vector<Step> body = collect(addSteps);
    m_beforeRounds = nullptr;
    m_steps->emplace_back([rounds, body = std::move(body)](Index /*round*/) {
        for (Index round = 0; round < rounds; ++round)
            runSteps(body, round);
    });
}

void Program::shareOut(Index items, const std::function<void(Share)>& addSteps)
{
    const Index threads = omp_get_max_threads();
    const PlanningForOneThread planning;
    std::vector<std::vector<Step>> shares;
    for (m_share = 0; m_share < threads; ++m_share) {
        const Index first = items * m_share / threads;
        shares.push_back(collect([&] { addSteps({m_share, first, items * (m_share + 1) / threads - first}); }));
    }
    m_share = 0;
    m_steps->emplace_back([shares = std::move(shares)](Index /*round*/) { runShares(shares); });
}

void Program::forward()
{
    runSteps(m_forward, 0);
}

void Program::backward()
{
    runSteps(m_backward, 0);
}

KernelName Program::implementation() const
{
    std::vector<std::string> names = m_names;
    if (m_reorders)
        names.emplace_back("reorder");
    // Each step is about one pass over the data, but a product outweighs the loops around it.
    const bool isOurs = m_hostLoops > 0 && m_hostLoops >= m_primitives && !m_hasProduct;
    const bool composed = !isOurs && (m_hostLoops > 0 || (m_composed && !names.empty()));
    if (m_hostLoops > 0)
        names.insert(isOurs ? names.begin() : names.end(), "host loop");
    if (composed)
        return KernelName::composed(joined(names, ", "));
    return {joined(names, ", "), isOurs ? Origin::Own : Origin::Library};
}

Program::Step Program::bind(const dnnl::primitive_desc_base& description, Operands operands)
{
    if (const Layout layout = description.scratchpad_desc(); layout.get_size() > 0) {
        Scratchpad& scratchpad = m_scratchpads[m_share];
        if (scratchpad.bytes < layout.get_size())
            scratchpad = {HostBuffer(layout.get_size()), layout.get_size()};
        operands.emplace_back(DNNL_ARG_SCRATCHPAD, View{layout, &scratchpad.buffer});
    }
    return BoundPrimitive(description, operands, m_stream);
}

void Program::convertNow(const Layout& layout, void* source, const View& destination)
{
    dnnl::memory from(layout, m_engine, source);
    dnnl::memory to(destination.layout, m_engine, destination.buffer->data<void>());
    dnnl::reorder(from, to).execute(m_stream, from, to);
    m_stream.wait();
}

Program::Step Program::copying(const View& source, const View& destination)
{
    m_reorders = true;
    const Step copy =
        bind(dnnl::reorder::primitive_desc(m_engine, source.layout, m_engine, destination.layout, attributes()),
             {{DNNL_ARG_FROM, source}, {DNNL_ARG_TO, destination}});
    return source.layout == destination.layout ? copy : watchedAsConversion(copy);
}

std::vector<Program::Step> Program::collect(const std::function<void()>& addSteps)
{
    std::vector<Step> steps;
    std::vector<Step>* outer = std::exchange(m_steps, &steps);
    addSteps();
    m_steps = outer;
    return steps;
}

} // namespace layerbench::onednn
