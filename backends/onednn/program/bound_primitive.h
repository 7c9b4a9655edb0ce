/// A primitive together with its memory.
#pragma once

#include "backends/onednn/program/epilogue.h"

namespace layerbench::onednn {

/// Runs through the C interface, since the C++ one builds a list of arguments on the heap for each call.
class BoundPrimitive
{
public:
    BoundPrimitive(const dnnl::primitive_desc_base& description, const Operands& operands, dnnl::stream stream);

    void operator()(Index round);

private:
    struct Binding
    {
        View view;
        dnnl::memory memory;
        Index elementBytes = 0;
        std::byte* address = nullptr; ///< what `memory` was last given
    };

    dnnl::primitive m_primitive;
    dnnl::stream m_stream;
    std::vector<Binding> m_bindings;
    std::vector<dnnl_exec_arg_t> m_arguments;
};

} // namespace layerbench::onednn
