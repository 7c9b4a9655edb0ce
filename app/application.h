/// What every use of the program sets up first: its name, its settings and the system's language.
#pragma once

namespace layerbench {

/// It must come before the application object. Among other things, it tells a package's libraries where their data is.
void prepareForQt();

/// Needs the application object.
void setUpApplication();

} // namespace layerbench
