/// Any text is refused, or is a report that saves, opens and saves to the same bytes. Formats are told apart by
/// content, so the seeds choose the reader.
#include "core/import/formats.h"
#include "core/report/files/report_json.h"

#include <cstdio>
#include <cstdlib>

using namespace layerbench;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    Report report;
    try {
        report = importReport({data, size});
    } catch (const InputError&) {
        return 0;
    }
    const std::string saved = reportText(std::move(report));
    if (const std::string again = reportText(parseReport(saved)); again != saved) {
        std::fprintf(stderr, "Saved first:\n%s\nSaved again:\n%s\n", saved.c_str(), again.c_str());
        std::abort();
    }
    return 0;
}
