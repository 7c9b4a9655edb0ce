/// Gets the right answers from the reference worker, or from the cache of its earlier ones.
#pragma once

#include "core/graph/data_type.h"
#include "core/run/worker_process.h"

namespace layerbench {

class Referee
{
public:
    Referee(QString program, WorkerLimits limits, std::stop_token stop);

    /// An answer that backends can be held against, or why there is none. Throws Stopped.
    std::variant<Answer, std::string> answerFor(const PrepareRequest& request, DataType type) const;

private:
    Answer compute(const PrepareRequest& request, DataType type) const;

    QString m_program;
    QByteArray m_identity;
    WorkerLimits m_limits;
    std::stop_token m_stop;
};

} // namespace layerbench
