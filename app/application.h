/// What every use of the program sets up first: its name, its settings and the system's language.
#pragma once

namespace layerbench {

/// Tells the libraries of a package where their data is. It must come before the application object.
void findBundledData();

/// Needs the application object.
void setUpApplication();

} // namespace layerbench
