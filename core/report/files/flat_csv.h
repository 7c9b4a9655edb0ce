/// JSON records as CSV for programs: the same keys and values, flattened, and the same in every language.
#pragma once

#include "core/text/json.h"

namespace layerbench {

struct CsvColumn
{
    std::string title;
    std::string pointer;     ///< into a record; by default, the key that is the title
    bool isOptional = false; ///< left out where no record has it
};

std::string flatCsv(const Json& records, const std::vector<CsvColumn>& columns);

} // namespace layerbench
