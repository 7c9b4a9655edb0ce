/// Long work that the user has to wait for, such as saving, without a frozen window.
#pragma once

#include <functional>

class QString;
class QWidget;

namespace layerbench {

/// Returns when `work` is done, and throws what it throws. `size` counts the results that it goes through.
/// For a large one it runs in the background, so it must read nothing that events can change. Meanwhile the window
/// shows `activity`, and takes no input.
void waitFor(QWidget* parent, const QString& activity, std::size_t size, const std::function<void()>& work);

} // namespace layerbench
