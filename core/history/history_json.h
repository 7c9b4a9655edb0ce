/// A history's steps for programs, as docs/formats.md describes them.
#pragma once

#include "core/history/history.h"

namespace layerbench {

std::string historyJsonText(const Report& report, const History& history);
/// A row per step.
std::string historyCsv(const Report& report, const History& history);

} // namespace layerbench
