/// Scripts that let a shell complete the subcommands, their options and those options' values.
#pragma once

#include <string>

namespace layerbench {

std::string bashCompletion();
std::string zshCompletion();
std::string fishCompletion();

} // namespace layerbench
