/// Any text is refused, or is a case whose canonical text reads back as itself.
#include "core/catalog/case.h"

#include <cstdlib>

using namespace layerbench;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    std::string canonical;
    try {
        canonical = parseCase({data, size}).text();
    } catch (const InputError&) {
        return 0;
    }
    if (parseCase(canonical).text() != canonical)
        std::abort();
    return 0;
}
