/// The kinds of work that can be measured, and what reports and commands need to know of each.
#pragma once

#include <array>
#include <string_view>

namespace layerbench {

enum class WorkloadKind { Imported, Layer, Model, Function };

struct WorkloadTraits
{
    WorkloadKind kind;
    /// As a worker's hello lists it. For a user's file, also the flag that names the file, and its key in a result.
    std::string_view name;
    bool isInCatalogue = false; ///< its case text names layers that we know
    /// A framework keeps the memory of earlier cases in a pool, which would hide what this one needs.
    bool getsFreshWorkers = false;
    /// Set for a kind that comes from a file of the user's: the flag that gives the values of its parameters.
    std::string_view parameterFlag;

    bool isUsersFile() const { return !parameterFlag.empty(); }
};

/// In the order of the enum.
inline constexpr std::array workloadTraits{
    WorkloadTraits{WorkloadKind::Imported},
    WorkloadTraits{WorkloadKind::Layer, "layer", true},
    WorkloadTraits{WorkloadKind::Model, "model", true, true},
    WorkloadTraits{.kind = WorkloadKind::Function, .name = "function", .parameterFlag = "param"},
};

constexpr const WorkloadTraits& traitsOf(WorkloadKind kind)
{
    return workloadTraits.at(static_cast<std::size_t>(kind));
}

} // namespace layerbench
