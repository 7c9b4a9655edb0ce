/// Starting, resuming and extending runs, and offering back those that were cut short.
#pragma once

#include "app/window/file_commands.h"

namespace layerbench {

class Notice;
class SelectionPanel;

class RunCommands : public QObject
{
    Q_OBJECT

public:
    struct Parts
    {
        Document& document;
        Runner& runner;
        FileCommands& files;
        const Actions& actions;
        SelectionPanel& selection;
        Notice& notice;
        QWidget& window;
    };

    explicit RunCommands(const Parts& parts);

    /// What Run would do now. Needs the workers. Throws InputError, which says what is missing.
    Report plan() const;
    void measureMore(const std::vector<std::size_t>& results);

    /// Shows the notice for the newest run whose program died, or for the report shown if it is unfinished.
    void offerAbandonedRun();
    void offerResumption();

private:
    void run();
    void resume();
    void continueWith(const std::function<void(Report&)>& replan);
    void recover(const QString& journal);

    Parts m_parts;
};

} // namespace layerbench
