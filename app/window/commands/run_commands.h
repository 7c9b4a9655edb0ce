/// Starting, resuming and extending runs, and checking the coverage.
#pragma once

#include "app/models/worker_search.h"
#include "app/window/commands/file_commands.h"
#include "app/window/commands/site_commands.h"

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
        SiteList& sites;
        Runner& runner;
        Runner& coverageRunner;
        FileCommands& files;
        const Actions& actions;
        SelectionPanel& selection;
        QWidget& window;
    };

    explicit RunCommands(const Parts& parts);

    SiteCommands& onSites() { return m_onSites; }

    /// What Run would do now, on the first of the ticked machines. Needs the workers. Throws InputError, which says
    /// what is missing.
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
    Selection withSettings(Selection selection) const;
    Report planOf(const Selection& selection) const;
    /// On the ticked machines. `planned` is its plan for this one.
    void startSelection(const Selection& selection, Report planned);
    bool startBeside(const std::function<Selection()>& choose);
    void run();
    void exportArtifacts();
    void retry();
    void startNew(Report planned, std::shared_ptr<RunHooks> hooks = {});
    void continueRun(Document& document, const std::function<void(Report&, const Workers&)>& replan);
    void start(Document& document, Report report, std::shared_ptr<RunHooks> hooks);
    void finish();

    Parts m_parts;
    SiteCommands m_onSites;
    Journal* m_journal = nullptr; ///< of the run that is going
};

} // namespace layerbench
