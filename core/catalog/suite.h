/// A named list of cases, kept in a JSON file.
#pragma once

#include "core/catalog/case.h"

namespace layerbench {

struct Suite
{
    std::string name;
    std::string description;
    std::vector<Case> cases;
};

/// Throws InputError, which names the case that is at fault.
Suite parseSuite(std::string_view json);

} // namespace layerbench
