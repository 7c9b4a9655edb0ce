/// Any text is refused, or is a suite whose cases can be lowered.
#include "core/catalog/suite.h"

using namespace layerbench;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    Suite suite;
    try {
        suite = parseSuite({data, size});
    } catch (const InputError&) {
        return 0;
    }
    for (const Case& each : suite.cases)
        lower(each);
    return 0;
}
