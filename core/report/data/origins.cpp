#include "core/report/data/origins.h"

namespace layerbench {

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

} // namespace layerbench
