/// One page that needs no other file: the answer, one chart, a table, the breakdown, then the particulars.
#pragma once

#include "app/export/export.h"

namespace layerbench {

/// The kind of chart that tells a newcomer most of these results.
std::string kindForPage(const ExportSubject& subject);
/// Its chart is the subject's own. Throws InputError.
std::string htmlReport(const ExportSubject& subject);

} // namespace layerbench
