/// One page that needs no other file: verdicts, charts, tables, machines and the method.
#pragma once

#include "app/export/export.h"

namespace layerbench {

/// Its first chart is the subject's own. Throws InputError.
std::string htmlReport(const ExportSubject& subject);

} // namespace layerbench
