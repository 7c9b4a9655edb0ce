/// The one program: the window, or a subcommand.
#include "app/cli/dispatch.h"
#include "app/startup/application.h"
#include "app/startup/languages.h"
#include "app/window/main_window.h"
#include "core/host/folders.h"
#include "core/host/terminal_keys.h"

#include <QApplication>
#include <QFontDatabase>

namespace layerbench {
namespace {

bool hasDisplay()
{
    return !std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                                qEnvironmentVariableIsEmpty);
}

ExitStatus showWindow(const QStringList& paths)
{
    suspension::install();
    installLanguage(windowLanguage());
    QApplication::setDesktopFileName("layerbench");
    QApplication::setWindowIcon(QIcon(":/icons/layerbench.svg"));
    MainWindow window(programFolder());
    window.show();
    window.open(paths);
    QApplication::exec();
    return ExitStatus::Done;
}

ExitStatus execute(char* program, const QStringList& words)
{
    prepareForQt();
    const Interface interface = interfaceFor(words);
    if (interface == Interface::Offscreen) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("QT_QPA_PLATFORMTHEME"); // a desktop's theme may want its display
    }
    // Qt gets none of the arguments: it would take --title, --style and others for its own.
    int count = 1;
    std::array<char*, 2> arguments{program, nullptr};
    const bool draws = interface == Interface::Offscreen || (interface == Interface::Window && hasDisplay());
    std::unique_ptr<QCoreApplication> application;
    if (draws) {
        // Fontconfig complains of each folder of fonts that it reads while it has nowhere to keep its cache.
        withSomeCacheFolder([&] {
            application = std::make_unique<QApplication>(count, arguments.data());
            QFontDatabase::families();
        });
    } else {
        application = std::make_unique<QCoreApplication>(count, arguments.data());
    }
    setUpApplication();
    if (interface != Interface::Window)
        return executeCommand(words);
    if (!draws) {
        throw InputError(translate("Help", "There is no display for the window. "
                                           "`layerbench --help` lists the commands that need none.")
                             .text());
    }
    return showWindow(words);
}

} // namespace
} // namespace layerbench

int main(int count, char** arguments)
{
    using namespace layerbench;
    QStringList words;
    for (int index = 1; index < count; ++index)
        words << QString::fromLocal8Bit(arguments[index]);
    try {
        return static_cast<int>(execute(arguments[0], words));
    } catch (const InputError& error) {
        printError(error.what());
        return static_cast<int>(ExitStatus::BadInput);
    } catch (const std::exception& error) {
        printError(error.what());
        return static_cast<int>(ExitStatus::Fault);
    }
}
