/// Reads any format that LayerBench knows, told apart by content.
#pragma once

#include "core/report/report.h"

namespace layerbench {

/// Our own reports and journals, and other tools' results. Damage that leaves some results whole becomes a warning of
/// the report. Throws InputError.
Report importReport(std::string_view text);

} // namespace layerbench
