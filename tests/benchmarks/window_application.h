/// The application object of a benchmark that shows a window.
#pragma once

#include "app/startup/application.h"

#include <QApplication>

#include <memory>

namespace layerbench::testing {

/// On the display if there is one, and else offscreen. Qt keeps the reference to `count`.
inline std::unique_ptr<QApplication> startWindowApplication(int& count, char** arguments)
{
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    auto application = std::make_unique<QApplication>(count, arguments);
    setUpApplication();
    return application;
}

} // namespace layerbench::testing
