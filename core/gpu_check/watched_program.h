/// Runs a program that may hang or crash, and passes on what it prints.
#pragma once

#include <QStringList>

#include <functional>
#include <optional>
#include <stop_token>

namespace layerbench {

/// Gives its exit status, -1 if it could not start or has crashed, and nothing if it was stopped. Its children end with
/// it. `onLine` gets the lines of both its streams, of a flood only the first.
std::optional<int> runWatched(const QString& program, const QStringList& arguments, const std::stop_token& stop,
                              const std::function<void(const std::string&)>& onLine);

} // namespace layerbench
