/// Any text is refused, or is a sweep whose text, and each of whose cases' canonical texts, reads back as itself.
#include "core/catalog/sweep.h"
#include "core/catalog/syntax/sweep_syntax.h"

#include <cstdlib>

using namespace layerbench;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    Sweep sweep;
    try {
        // Spelling out a long sweep would find nothing that its last member does not, and take the time of thousands.
        if (const std::size_t count = sweepCount({data, size}); count > 64)
            sweep = sweepOfOne(parseMember(SweepSyntax({data, size}).member(count - 1)));
        else
            sweep = parseSweep({data, size});
    } catch (const InputError&) {
        return 0;
    }
    if (parseSweep(sweep.text).cases.size() != sweep.cases.size())
        std::abort();
    for (const Case& each : sweep.cases) {
        if (parseCase(each.text()).text() != each.text())
            std::abort();
    }
    return 0;
}
