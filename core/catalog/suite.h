/// A named list of cases, kept in a JSON file.
#pragma once

#include "core/catalog/sweep.h"

namespace layerbench {

struct Suite
{
    std::string name;
    std::string description;
    std::vector<Case> cases;    ///< with the sweeps spelled out
    std::vector<Sweep> entries; ///< the same, as the file has them
};

/// Throws InputError, which names the case that is at fault.
Suite parseSuite(std::string_view json);

/// What parseSuite() reads. Throws InputError for what it would refuse.
std::string suiteText(const std::string& name, const std::vector<Sweep>& entries);

} // namespace layerbench
