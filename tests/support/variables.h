/// Sets an environment variable for part of a test.
#pragma once

#include <QByteArray>
#include <QScopeGuard>

namespace layerbench::testing {

/// The programs that start while the result lives inherit the variable.
[[nodiscard]] inline auto withVariable(const char* name, const QByteArray& value)
{
    const bool wasSet = qEnvironmentVariableIsSet(name);
    const QByteArray previous = qgetenv(name);
    qputenv(name, value);
    return qScopeGuard([=] { wasSet ? qputenv(name, previous) : qunsetenv(name); });
}

} // namespace layerbench::testing
