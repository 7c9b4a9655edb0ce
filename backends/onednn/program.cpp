#include "backends/onednn/program.h"

#include "core/text/strings.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace layerbench::onednn {
namespace {

/// Runs through the C interface, since the C++ one builds a list of arguments on the heap for each call.
class BoundPrimitive
{
public:
    BoundPrimitive(const dnnl::primitive_desc_base& description, dnnl::stream stream)
        : m_primitive(description.get()), m_stream(std::move(stream))
    {
    }

    dnnl::memory bind(int role, const View& view)
    {
        dnnl::memory memory(view.layout, m_stream.get_engine(), view.data);
        m_memories.push_back(memory);
        m_arguments.push_back({role, memory.get()});
        if (view.advance != 0)
            m_advancing.emplace_back(memory, view);
        return memory;
    }

    void operator()(Index round) const
    {
        for (const auto& [memory, view] : m_advancing)
            memory.set_data_handle(view.data + round * view.advance);
        const int count = static_cast<int>(m_arguments.size());
        dnnl::error::wrap_c_api(dnnl_primitive_execute(m_primitive.get(), m_stream.get(), count, m_arguments.data()),
                                "could not execute a primitive");
    }

private:
    dnnl::primitive m_primitive;
    dnnl::stream m_stream;
    std::vector<dnnl::memory> m_memories;
    std::vector<dnnl_exec_arg_t> m_arguments;
    std::vector<std::pair<dnnl::memory, View>> m_advancing;
};

void clear(float* elements, Index count)
{
    constexpr Index chunk = 16384; // about as long to clear as it takes to wake a thread
#pragma omp parallel for schedule(static) if (count > chunk)
    for (Index first = 0; first < count; first += chunk)
        std::memset(elements + first, 0, std::min(chunk, count - first) * sizeof(float));
}

} // namespace

dnnl::primitive_attr attributes(const dnnl::post_ops& postOps)
{
    dnnl::primitive_attr result;
    result.set_scratchpad_mode(dnnl::scratchpad_mode::user);
    result.set_post_ops(postOps);
    return result;
}

Grade gradeOf(const dnnl::primitive_desc_base& description)
{
    const std::string_view name = description.impl_info_str();
    if (name.starts_with("ref"))
        return Grade::Reference;
    return name.starts_with("gemm") || name.find(":gemm") != std::string_view::npos ? Grade::Gemm : Grade::Specialized;
}

View Program::allocate(const Layout& layout)
{
    return layout.is_zero() ? View{} : View{layout, m_buffers.emplace_back(layout.get_size()).data()};
}

View Program::filled(const Shape& shape, float value)
{
    View view = allocate(shape);
    std::fill_n(view.data, view.size(), value);
    return view;
}

View Program::converted(const View& view, const Layout& layout)
{
    View result = staged(view, layout);
    addCopy(view, result);
    return result;
}

View Program::convertedWeights(const View& view, const Layout& layout, bool isConstant)
{
    if (!isConstant || view.layout == layout)
        return converted(view, layout);
    View packed = allocate(layout);
    dnnl::memory source(view.layout, m_engine, view.data);
    dnnl::memory destination(layout, m_engine, packed.data);
    dnnl::reorder(source, destination).execute(m_stream, source, destination);
    return packed;
}

View Program::staged(const View& destination, const Layout& layout)
{
    return destination.layout == layout ? View{layout, destination.data, destination.advance} : allocate(layout);
}

void Program::add(const dnnl::primitive_desc_base& description, const Operands& operands)
{
    m_steps->push_back(bind(description, operands));
    addName(description.impl_info_str());
}

void Program::addCopy(const View& source, const View& destination)
{
    if (source.data == destination.data)
        return;
    const dnnl::reorder::primitive_desc reorder(m_engine, source.layout, m_engine, destination.layout, attributes());
    m_steps->push_back(bind(reorder, {{DNNL_ARG_FROM, source}, {DNNL_ARG_TO, destination}}));
    m_reorders = true;
}

void Program::addClear(const View& view)
{
    const auto count = static_cast<Index>(view.layout.get_size() / sizeof(float));
    m_steps->emplace_back([view, count](Index round) { clear(view.data + round * view.advance, count); });
}

void Program::addHostLoop(std::function<void()> loop)
{
    m_steps->emplace_back([loop = std::move(loop)](Index /*round*/) { loop(); });
    addName("host loop");
}

void Program::repeat(Index rounds, const std::function<void()>& addSteps)
{
    std::vector<Step> before = std::exchange(*m_steps, {});
    addSteps();
    std::vector<Step> body = std::exchange(*m_steps, std::move(before));
    m_steps->emplace_back([rounds, body = std::move(body)](Index /*round*/) {
        for (Index round = 0; round < rounds; ++round) {
            for (const Step& step : body)
                step(round);
        }
    });
}

void Program::allocateScratchpad()
{
    std::size_t bytes = 0;
    for (const dnnl::memory& scratchpad : m_scratchpads)
        bytes = std::max(bytes, scratchpad.get_desc().get_size());
    void* shared = m_buffers.emplace_back(bytes).data();
    for (const dnnl::memory& scratchpad : m_scratchpads)
        scratchpad.set_data_handle(shared);
}

void Program::forward()
{
    for (const Step& step : m_forward)
        step(0);
}

void Program::backward()
{
    for (const Step& step : m_backward)
        step(0);
}

std::string Program::implementation() const
{
    return (m_composed ? "composed: " : "") + joined(m_names, ", ") + (m_reorders ? ", reorder" : "");
}

Program::Step Program::bind(const dnnl::primitive_desc_base& description, const Operands& operands)
{
    BoundPrimitive primitive(description, m_stream);
    for (const auto& [role, view] : operands) {
        if (view)
            primitive.bind(role, view);
    }
    if (const Layout scratchpad = description.scratchpad_desc(); scratchpad.get_size() > 0)
        m_scratchpads.push_back(primitive.bind(DNNL_ARG_SCRATCHPAD, {scratchpad}));
    return primitive;
}

void Program::addName(const std::string& name)
{
    if (std::ranges::find(m_names, name) == m_names.end())
        m_names.push_back(name);
}

} // namespace layerbench::onednn
