/// The other end of a session: it finds the machine's workers, and carries out the plan that it is sent.
#pragma once

#include <QString>

#include <functional>

namespace layerbench {

/// Talks on the standard input and output until the run is done, or that input ends. The order's files lie below
/// `root`. Throws InputError.
void serveAsAgent(const QString& root, const std::function<void(const QString& language)>& speak);

} // namespace layerbench
