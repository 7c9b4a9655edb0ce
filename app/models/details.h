/// All that is known of a result or of a run, as facts that a panel can lay out.
#pragma once

#include "core/report/analysis/columns.h"

#include <QStringList>

namespace layerbench {

/// Plain text throughout.
struct Details
{
    using Fact = std::pair<QString, QString>; ///< a name and a value

    QString title;
    QString subtitle;
    QString verdict;
    QStringList alarms;
    std::vector<Fact> facts;
    std::vector<Fact> listings; ///< logs and commands, for a fixed font
    QString command;            ///< repeats the measurement
};

Details resultDetails(const ResultRows& rows, std::size_t index);
Details runDetails(const Report& report, const std::vector<Reason>& warnings);

} // namespace layerbench
