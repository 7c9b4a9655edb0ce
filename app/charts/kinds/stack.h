/// One bar of a breakdown chart, whose `extra` holds them all.
#pragma once

#include "app/charts/layout/categories.h"

namespace layerbench {

struct Stack
{
    struct Segment
    {
        std::size_t entry = 0; ///< in ChartData::entries
        double time = 0;
    };

    Category category; ///< has no section where all are of one model and pass
    std::vector<Segment> segments;
    double total = 0;
};

} // namespace layerbench
