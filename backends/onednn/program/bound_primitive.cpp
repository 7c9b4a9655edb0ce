#include "backends/onednn/program/bound_primitive.h"

namespace layerbench::onednn {

BoundPrimitive::BoundPrimitive(const dnnl::primitive_desc_base& description, const Operands& operands,
                               dnnl::stream stream)
    : m_primitive(description.get()), m_stream(std::move(stream))
{
    for (const auto& [role, view] : operands) {
        if (!view)
            continue;
        m_bindings.push_back(
            {view, dnnl::memory(view.layout, m_stream.get_engine(), DNNL_MEMORY_NONE), view.elementBytes()});
        m_arguments.push_back({role, m_bindings.back().memory.get()});
    }
}

void BoundPrimitive::operator()(Index round)
{
    for (Binding& binding : m_bindings) {
        std::byte* address =
            binding.view.buffer->data<std::byte>() + binding.view.position(round) * binding.elementBytes;
        if (address != binding.address) {
            binding.memory.set_data_handle(address);
            binding.address = address;
        }
    }
    const int count = static_cast<int>(m_arguments.size());
    dnnl::error::wrap_c_api(dnnl_primitive_execute(m_primitive.get(), m_stream.get(), count, m_arguments.data()),
                            "could not execute a primitive");
}

} // namespace layerbench::onednn
