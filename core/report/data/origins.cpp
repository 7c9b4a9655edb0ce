#include "core/report/data/origins.h"

#include <algorithm>

namespace layerbench {
namespace {

bool namesAny(std::string_view text, std::initializer_list<std::string_view> words)
{
    return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

} // namespace

std::string marked(const std::string& text, const Result& result)
{
    if (!timesOwnCode(result))
        return text;
    return text.empty() ? ownMark : text + ' ' + ownMark;
}

std::string honestName(const std::string& label, const Result& result)
{
    return timesOwnCode(result) ? translate("Origins", "LayerBench's own code for %1").arg(label) : label;
}

std::string ownMarkNote()
{
    return translate("Origins", "%1 LayerBench's own code does the main work, not the library.").arg(ownMark);
}

std::string originText(Origin origin)
{
    const std::array texts{translate("Origins", "The library's own kernels"),
                           translate("Origins", "Composed by LayerBench from the library's kernels"),
                           translate("Origins", "LayerBench's own code, not the library's")};
    return texts.at(static_cast<std::size_t>(origin)).text();
}

Origin originOfImplementation(std::string_view implementation)
{
    if (!namesAny(implementation, {"host loop", "own kernel", "composed", ", with our "}))
        return Origin::Library;
    // A library's matrix product or convolution outweighs the loops around it.
    if (namesAny(implementation, {"conv", "_dw", "matmul", "gemm", "gemv", "gebp", "product", "contraction", "cublas",
                                  "cudnnConvolution", "cudnnRNN"}))
        return Origin::Composed;

    constexpr std::string_view separator = " + ";
    int lead = 0; // of our kernels over the others
    for (std::size_t start = 0; start != std::string_view::npos;) {
        const std::string_view rest = implementation.substr(start);
        lead += rest.starts_with("host loop") || rest.starts_with("own kernel") ? 1 : -1;
        const std::size_t end = implementation.find(separator, start);
        start = end == std::string_view::npos ? end : end + separator.size();
    }
    return lead >= 0 ? Origin::Own : Origin::Composed;
}

} // namespace layerbench
