/// What every use of the program sets up first: its name, its settings and its language.
#pragma once

namespace layerbench {

/// Needs the application object.
void setUpApplication();

} // namespace layerbench
