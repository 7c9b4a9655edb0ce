/// A layer with its arguments and input shapes: the unit that is measured.
#pragma once

#include "core/catalog/layer.h"

namespace layerbench {

struct Case
{
    const Layer* layer = nullptr;
    Arguments arguments;
    std::vector<Shape> inputs;

    /// The one canonical text, which is the case's identity across reports.
    std::string text() const;
};

/// Takes what people paste from Python. Throws InputError for any case that could not be lowered.
Case parseCase(std::string_view text);

Graph lower(const Case& layerCase);

} // namespace layerbench
