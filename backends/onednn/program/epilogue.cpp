#include "backends/onednn/program/epilogue.h"

#include <algorithm>

namespace layerbench::onednn {
namespace {

View fittedTo(const View& output, const View& operand)
{
    if (operand.size() == output.size())
        return operand.withLayout(output.layout);
    return operand.size() == 1 ? operand.reshaped(Shape(output.shape().size(), 1)) : operand;
}

} // namespace

dnnl::primitive_attr attributes()
{
    dnnl::primitive_attr result;
    result.set_scratchpad_mode(dnnl::scratchpad_mode::user);
    return result;
}

Epilogue& Epilogue::apply(dnnl::algorithm eltwise, float alpha, float beta)
{
    m_links.push_back({eltwise, alpha, beta});
    return *this;
}

Epilogue& Epilogue::scale(float factor)
{
    return factor == 1 ? *this : apply(dnnl::algorithm::eltwise_linear, factor);
}

Epilogue& Epilogue::combine(dnnl::algorithm binary, const View& operand)
{
    m_links.push_back({.algorithm = binary, .operand = operand});
    return *this;
}

Epilogue& Epilogue::accumulate()
{
    m_links.emplace_back();
    return *this;
}

bool Epilogue::readsMemory() const
{
    return std::ranges::any_of(
        m_links, [](const Link& link) { return link.operand || link.algorithm == dnnl::algorithm::undef; });
}

void Epilogue::requireEmpty() const
{
    if (!m_links.empty())
        throw dnnl::error(dnnl_unimplemented, "post-ops need a primitive that writes the output");
}

dnnl::primitive_attr Epilogue::attributesFor(const View& output) const
{
    dnnl::post_ops postOps;
    for (const Link& link : m_links) {
        if (link.operand)
            postOps.append_binary(link.algorithm, fittedTo(output, link.operand).layout);
        else if (link.algorithm == dnnl::algorithm::undef)
            postOps.append_sum();
        else
            postOps.append_eltwise(link.algorithm, link.alpha, link.beta);
    }
    dnnl::primitive_attr result = attributes();
    result.set_post_ops(postOps);
    return result;
}

Operands Epilogue::operandsFor(const View& output, Operands operands) const
{
    for (int number = 0; number < std::ssize(m_links); ++number) {
        if (const View& operand = m_links[number].operand)
            operands.emplace_back(DNNL_ARG_ATTR_MULTIPLE_POST_OP(number) | DNNL_ARG_SRC_1, fittedTo(output, operand));
    }
    return operands;
}

} // namespace layerbench::onednn
