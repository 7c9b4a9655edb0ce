/// Starting, resuming and extending runs, and checking the coverage.
#pragma once

#include "app/models/worker_search.h"
#include "app/window/commands/file_commands.h"

namespace layerbench {

class SelectionPanel;

class RunCommands : public QObject
{
    Q_OBJECT

public:
    struct Parts
    {
        Workspace& workspace;
        WorkerSearch& search;
        Runner& runner;
        Runner& coverageRunner;
        FileCommands& files;
        const Actions& actions;
        SelectionPanel& selection;
        QWidget& window;
    };

    explicit RunCommands(const Parts& parts);

    /// What Run would do now. Needs the workers. Throws InputError, which says what is missing.
    Report plan() const;

    /// Of these results of the workspace's report, those that more rounds could be added to. All are of one document,
    /// whose run is finished: an unfinished one is for Resume.
    std::vector<std::size_t> extendable(const std::vector<std::size_t>& results) const;
    std::vector<std::size_t> undecided() const;
    void measureMore(const std::vector<std::size_t>& results);

    void checkCoverage();

    /// Of these results of the workspace's report, the first of each case of ours.
    std::vector<const Result*> casesAmong(const std::vector<std::size_t>& results) const;
    /// Races their cases against each other, with the panel's other settings. The open reports stay.
    void raceAsVariants(const std::vector<std::size_t>& results);
    /// In the pass, data type and thread count of `like`. The open reports stay. Tells whether the run has begun.
    bool raceOnAllBackends(const QString& caseText, const Result& like);

signals:
    /// The run that has just begun is of a sweep.
    void sweepStarting();

private:
    /// Those that were found, with the user's functions as their files are now.
    Workers workers() const;
    QStringList inputs() const;
    /// With the effort and the CPUs that the user has set. Throws InputError.
    Report planOf(Selection selection) const;
    bool startBeside(const std::function<Report()>& plan);
    void run();
    void exportArtifacts();
    void retry();
    void startNew(Report planned, std::shared_ptr<RunHooks> hooks = {});
    void continueRun(Document& document, const std::function<void(Report&)>& replan);
    void start(Document& document, Report report, std::shared_ptr<RunHooks> hooks);
    void finish();

    Parts m_parts;
    Journal* m_journal = nullptr; ///< of the run that is going
};

} // namespace layerbench
