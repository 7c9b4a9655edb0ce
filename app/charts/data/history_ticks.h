/// The ticks along a history: round dates, or the values of a tag.
#pragma once

#include "app/charts/data/ticks.h"

#include <QStringList>

namespace layerbench {

/// `days` counts from 1970, in UTC. Each gives at most `limit` ticks, or 3.
std::vector<Tick> dateTicks(Range days, int limit);
/// The names stand at 1, 2, 3 and so on.
std::vector<Tick> nameTicks(const QStringList& names, Range range, int limit);

} // namespace layerbench
