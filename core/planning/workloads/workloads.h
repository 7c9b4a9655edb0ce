/// The workloads of a selection, and that of a result, of all kinds.
#pragma once

#include "core/planning/selection/selection.h"
#include "core/planning/workloads/workload.h"

namespace layerbench {

/// Their texts are in the user's language.
std::vector<FileKind> fileKinds();
FileKind fileKindOf(WorkloadKind kind);
/// Of what the user gives as a model. Nothing for a built-in or a Keras model. It is quick.
std::optional<FileKind> modelKindOf(const QString& typed);
/// With the hash of what the file holds now. Throws InputError.
UserFile reopened(const UserFile& file);

/// Of each of its cases, with the defaults. Throws InputError.
std::vector<Properties> argumentsOf(const FileSweep& sweep, std::optional<Index> batch = std::nullopt);

/// One at a time, since a sweep of models would not fit into memory at once. Throws InputError.
void forEachWorkload(const Selection& selection, const WorkloadVisitor& visit);

/// Of a result that comes of a user's file. Null where that is not here with the same content.
const UserFile* fileOf(const Result& result, const Workers& workers);

/// Null where the user's file is not here with the same content. Throws InputError for a case that cannot be read.
std::unique_ptr<Workload> workloadOf(const Result& result, const Workers& workers);

} // namespace layerbench
