/// Gets the right answers from the reference worker, or from the cache of its earlier ones.
#pragma once

#include "core/graph/data_type.h"
#include "core/workers/worker_process.h"

namespace layerbench {

/// Why the reference has no answer that backends can be held against.
struct NoAnswer
{
    std::string why;
    bool gradientsMayDiffer = false; ///< several are right, so the contenders need not agree on them either
};

class Referee
{
public:
    Referee(QString program, WorkerLimits limits, std::stop_token stop);

    /// Throws Stopped.
    std::variant<Answer, NoAnswer> answerFor(const PrepareRequest& request, DataType type) const;

private:
    Answer compute(const PrepareRequest& request, DataType type) const;

    QString m_program;
    QByteArray m_identity;
    WorkerLimits m_limits;
    std::stop_token m_stop;
};

} // namespace layerbench
