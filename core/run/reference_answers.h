/// Gets the right answers from the reference worker, or from the cache of its earlier ones.
#pragma once

#include "core/check/oracle.h"
#include "core/workers/worker_process.h"

namespace layerbench {

class ReferenceAnswers
{
public:
    ReferenceAnswers(QString program, WorkerLimits limits, std::stop_token stop);

    /// Throws Stopped.
    Expected answerFor(const PrepareRequest& request, DataType type) const;

private:
    Answer compute(const PrepareRequest& request, DataType type) const;

    QString m_program;
    QByteArray m_identity;
    WorkerLimits m_limits;
    std::stop_token m_stop;
};

} // namespace layerbench
