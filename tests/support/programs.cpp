#include "tests/support/programs.h"

#include "core/workers/backend_table.h"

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
    QStringList names;
    for (const BackendSpec& spec : backendTable()) {
        if (runsOurExecutor(spec.id))
            names << QString::fromStdString(spec.id);
    }
    return names;
}

bool runsOurExecutor(const std::string& backend)
{
    return findBackendSpec(backend)->executor == BackendSpec::Executor::Ours;
}

bool runsFullTests()
{
    return qEnvironmentVariableIsSet("LAYERBENCH_FULL_TESTS");
}

} // namespace layerbench::testing
