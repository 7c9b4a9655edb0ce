/// What every use of the program sets up first: its name, its settings and the system's language.
#pragma once

#include <functional>

namespace layerbench {

/// It must come before the application object. Among other things, it tells a package's libraries where their data is.
void prepareForQt();

/// A user who has no writable cache folder gets a temporary one, for the time of `work` only.
void withSomeCacheFolder(const std::function<void()>& work);

/// Needs the application object.
void setUpApplication();

} // namespace layerbench
