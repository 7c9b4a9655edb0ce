/// Starts runs on other machines, and brings their news into the workspace.
#pragma once

#include "app/models/runner.h"
#include "app/models/site_list.h"
#include "app/models/workspace.h"

namespace layerbench {

class SiteCommands : public QObject
{
    Q_OBJECT

public:
    using Planner = std::function<Report(const Workers&)>;

    SiteCommands(Workspace& workspace, SiteList& sites, Runner& runner, QWidget& window);

    /// On all that are ticked, in place of the latest run.
    void start(const Selection& selection);
    /// Where more rounds of this document are to be made: where it was measured, or else on the one machine that is
    /// ticked. Nothing for this machine.
    std::optional<Site> siteFor(const Document& document) const;
    /// These two plan from `basis`, whose files and models are among those of `own`.
    void startFrom(const Report& basis, const Site& site, const Workers& own, Planner plan);
    void continueRun(Document& document, const Site& site, const Workers& own, Planner plan);

signals:
    void told(const QString& /*message*/);
    /// Several machines have results, and the first has this name.
    void comparable(const std::string& /*baseline*/);

private:
    SiteJob jobFor(const Report& basis, const Site& site, const Workers& own, Planner plan) const;
    void launch(std::vector<SiteJob> jobs, std::vector<Document*> documents);
    void take(const std::vector<SiteNews>& news);
    void finish();

    Workspace& m_workspace;
    SiteList& m_sites;
    Runner& m_runner;
    QWidget& m_window;
    std::vector<Document*> m_documents; ///< of the jobs of the run that is going
    std::set<std::size_t> m_planned;    ///< the jobs that have got so far
    QStringList m_failures;
};

} // namespace layerbench
