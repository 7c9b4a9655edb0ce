/// The readers of other tools' formats, one to a file.
#pragma once

#include "core/import/records.h"

namespace layerbench {

struct Reader
{
    const char* name; ///< as `imported_from` has it
    /// Both take an object at the top of a file, or in an array at the top. A file may have many.
    bool (*recognises)(const Json& object);
    void (*read)(const Json& object, Report& report); ///< throws InputError
    bool takesOneResult = false;                      ///< as opposed to the whole output of a run
};

extern const Reader burnbenchReader;
extern const Reader googleBenchmarkReader;
extern const Reader hyperfineReader;
extern const Reader kerasReader;
extern const Reader nvbenchReader;
extern const Reader pytestReader;
extern const Reader tfpReader;

/// For when all burnbench records of a source are in: names the versions, and joins the runs that repeat each other.
void joinBurnbenchRuns(Report& report);

} // namespace layerbench
