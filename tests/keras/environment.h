/// The environment of `packaging/dev keras`, without which the tests of Keras are skipped.
#pragma once

#include "core/workers/python.h"
#include "tests/support/programs.h"

#include <QFileInfo>
#include <QTest>

#include <cstdio>

namespace layerbench::testing {

inline QString kerasPython()
{
    return QFileInfo(programPath()).path() + "/../keras/bin/python";
}

inline std::vector<std::string> kerasBackendIds()
{
    std::vector<std::string> ids = pythonBackendIds();
    std::erase_if(ids, [](const std::string& id) { return findBackendSpec(id)->frontEnd.empty(); });
    return ids;
}

/// The C++ backends and these.
inline Workers workersWithKeras(const std::vector<std::string>& wanted = kerasBackendIds())
{
    Workers workers = discoverWorkers(QFileInfo(programPath()).path());
    workers.addPythonBackends(discoverPythonBackends(workers.folder, {kerasPython()}, wanted));
    return workers;
}

/// A whole main(). Unlike QSKIP, its exit status makes CTest list the program as skipped.
template <typename Test, typename Application = QCoreApplication>
int runWithKeras(int count, char** arguments)
{
    constexpr int skipped = 77;
    const Application application(count, arguments);
    if (!QFileInfo::exists(kerasPython())) {
        std::puts("Skipped: `packaging/dev keras` installs what this needs.");
        return skipped;
    }
    Test test;
    return QTest::qExec(&test, count, arguments);
}

} // namespace layerbench::testing
