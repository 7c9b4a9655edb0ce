/// Profiles a job with the runtime's own profiler, in a second session, so that the timed one stays as it is.
#pragma once

#include "backends/onnxruntime/job.h"

namespace layerbench::ort {

/// The evictor may be null. It is called before each call, off the clock.
Profile profileOf(Job& job, const SessionSettings& settings, Index calls, Session* evictor);

} // namespace layerbench::ort
