/// Where the tests find the programs that were built.
#pragma once

#include <QStringList>

namespace layerbench::testing {

QString programPath();
/// The file exists only if the backend was built.
QString workerPath(const QString& backend);
/// A program that is built for the tests or the benchmarks alone.
QString helperPath(const QString& name);

/// Those that run our executor, built or not. The others have tests of their own.
QStringList backendNames();
bool runsOurExecutor(const std::string& backend);

/// Whether `packaging/dev test --full` is running.
bool runsFullTests();

#ifdef __SANITIZE_ADDRESS__
inline constexpr bool isSanitized = true;
#else
inline constexpr bool isSanitized = false;
#endif

} // namespace layerbench::testing
