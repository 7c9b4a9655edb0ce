/// What a report's file says of its contrasts, its gate and its advice. All of it is worked out anew on reading.
#pragma once

#include "core/report/data/report.h"
#include "core/text/json.h"

namespace layerbench {

/// An object with the keys `contrasts` and `advice`, and `gate` if the run had one.
Json explanationsJson(const Report& report);

} // namespace layerbench
