/// `layerbench-agent [FOLDER]`: carries out a run for the program on another machine. It needs no library for windows,
/// so there is less to send.
#include "app/startup/application.h"
#include "app/startup/languages.h"
#include "core/remote/agent.h"

#include <QCoreApplication>

#include <csignal>
#include <cstdio>
#include <cstdlib>

int main(int count, char** arguments)
{
    using namespace layerbench;
    std::signal(SIGPIPE, SIG_IGN); // or a lost connection would leave our scratch folder behind
    prepareForQt();
    const QCoreApplication application(count, arguments);
    setUpApplication();
    int status = 0;
    try {
        serveAsAgent(QCoreApplication::arguments().value(1),
                     [](const QString& language) { installLanguage(bestLanguage({language})); });
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        status = 1;
    }
    std::_Exit(status); // a thread still holds the standard input
}
