#include "tests/support/programs.h"

namespace layerbench::testing {

QString programPath()
{
    return BUILD_FOLDER "/bin/layerbench";
}

QString workerPath(const QString& backend)
{
    return programPath() + "-worker-" + backend;
}

QString helperPath(const QString& name)
{
    return BUILD_FOLDER "/tests/bin/" + name;
}

QStringList backendNames()
{
    return QString(BACKEND_NAMES).split(',');
}

bool runsFullTests()
{
    return qEnvironmentVariableIsSet("LAYERBENCH_FULL_TESTS");
}

} // namespace layerbench::testing
