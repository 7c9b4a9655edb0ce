/// The workloads of a selection whose entries race each other.
#pragma once

#include "core/planning/selection/selection.h"
#include "core/planning/workloads/workload.h"

namespace layerbench {

/// Each variant has a worker for each contender, and all of them hold their cases at once.
inline constexpr std::size_t mostVariants = 8;

/// The same, with each of its layers, cases, sweeps and files as a variant, in that order.
Selection asVariants(Selection selection);

/// The cases of these results, in this order. Throws InputError for one whose file is not among the workers'.
Selection variantsOf(const std::vector<const Result*>& results, const Workers& workers);

/// A variant that stands for several cases races them one by one: its first against the others' first, and so on.
/// Throws InputError.
void forEachVariantWorkload(const Selection& selection, const WorkloadVisitor& visit);

/// Of the files that could be a variant's by their content, whether this is the one.
bool isFileOf(const Variant& variant, const UserFile& file);

} // namespace layerbench
