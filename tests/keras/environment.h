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

/// The C++ backends and the three frameworks.
inline Workers workersWithKeras()
{
    Workers workers = discoverWorkers(QFileInfo(programPath()).path());
    workers.addPythonBackends(discoverPythonBackends(workers.folder, {kerasPython()}, pythonBackendIds()));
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
