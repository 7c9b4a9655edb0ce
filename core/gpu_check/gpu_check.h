/// All that only a GPU can show, in order of value and within a time limit.
#pragma once

#include "core/gpu_check/findings.h"
#include "core/planning/selection/selection.h"
#include "core/protocol/gpu_outcome.h"

#include <QStringList>

#include <stop_token>

namespace layerbench {

enum class GpuPart { Layers, Cases, Race, Bare, Sanitizer };
inline constexpr auto gpuPartNames = enumNames<GpuPart>("layers", "cases", "race", "bare", "sanitizer");

/// A list that is empty stands for its default.
struct GpuCheck
{
    QString workerFolder;
    std::vector<GpuPart> parts;
    std::string device; ///< empty for the first GPU
    /// It leaves half a minute of nine for starting, and for ending workers that hang.
    std::chrono::duration<double> timeLimit = std::chrono::seconds(510);
    /// Its layers are checked and raced. Its shapes, passes, modes and data types are those of the race.
    Selection selection;
    QStringList interpreters;
    std::stop_token stop;
};

/// Whatever goes wrong in a part ends only that part. Throws InputError for a GPU that the driver does not show.
GpuOutcome checkGpu(const GpuCheck& check, Findings& findings);

} // namespace layerbench
