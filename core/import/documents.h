/// Finds the JSON in a file as it really arrives: among console text, in lines, sloppy, damaged or cut short.
#pragma once

#include "core/protocol/failure.h"
#include "core/text/json.h"

namespace layerbench {

struct Documents
{
    std::vector<Json> values;
    std::vector<Reason> warnings; ///< about what was lost
    std::string strictComplaint;  ///< why the text is not one valid JSON document; empty when it is
};

/// Numbers that are not finite become null. Of a list of records, which is an array at the top or under a key such as
/// `results`, the whole records are kept. Throws InputError for text beyond the limits of parseJson().
Documents findDocuments(std::string_view text);

} // namespace layerbench
