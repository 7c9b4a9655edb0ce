/// What a worker says when a request fails, as a text to match.
#pragma once

#include "core/workers/worker_process.h"

#include <QRegularExpression>
#include <QTest>

namespace layerbench::testing {

/// "failed model_error: The detail."; empty where the request succeeds.
template <typename ConcreteRequest>
QString failureOf(WorkerProcess& worker, const ConcreteRequest& request)
{
    try {
        worker.ask(request);
        return {};
    } catch (const Failure& failure) {
        return QString::fromStdString(statusNames.of(failure.status()) + ' ' + failure.what());
    }
}

} // namespace layerbench::testing

#define VERIFY_MATCH(text, pattern)                                                                                    \
    do {                                                                                                               \
        const QString& actual = (text);                                                                                \
        QVERIFY2(actual.contains(QRegularExpression(pattern, QRegularExpression::DotMatchesEverythingOption)),         \
                 qPrintable(actual));                                                                                  \
    } while (false)
