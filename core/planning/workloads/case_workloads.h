/// The catalogue's layers and Keras models as workloads.
#pragma once

#include "core/planning/selection/selection.h"
#include "core/planning/workloads/workload.h"

namespace layerbench {

std::unique_ptr<Workload> caseWorkload(Case layerCase, Pass pass);

/// Each case and pass of the selection once. Throws InputError.
void forEachCaseWorkload(const Selection& selection, const WorkloadVisitor& visit);

} // namespace layerbench
