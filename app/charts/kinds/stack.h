/// One bar of a breakdown chart, whose `extra` holds them all.
#pragma once

#include <QString>

#include <vector>

namespace layerbench {

struct Stack
{
    struct Segment
    {
        std::size_t entry = 0; ///< in ChartData::entries
        double time = 0;
    };

    QString section; ///< empty where all are of one model and pass
    QString label;
    QString note;
    std::vector<Segment> segments;
    double total = 0;
    bool isIncomplete = false;
};

} // namespace layerbench
