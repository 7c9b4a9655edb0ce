#include "app/window/run_commands.h"

#include "app/models/preferences.h"
#include "app/window/actions.h"
#include "app/window/notice.h"
#include "app/window/selection_panel.h"
#include "app/window/widgets.h"
#include "core/run/continuation.h"
#include "core/run/plan.h"
#include "core/run/topology.h"

#include <QComboBox>
#include <QDateTime>
#include <QFileInfo>

namespace layerbench {

RunCommands::RunCommands(const Parts& parts) : m_parts(parts)
{
    Runner* runner = &parts.runner;
    connect(parts.actions.run, &QAction::triggered, this, &RunCommands::run);
    connect(parts.actions.stop, &QAction::triggered, runner, &Runner::stop);
    connect(parts.actions.resume, &QAction::triggered, this, &RunCommands::resume);
    connect(parts.actions.measureUndecided, &QAction::triggered, this,
            [this] { measureMore(undecidedResults(m_parts.document.report())); });
    connect(runner, &Runner::started, &parts.notice, &QWidget::hide);
    connect(runner, &Runner::reportChanged, &parts.document, &Document::update);
    connect(runner, &Runner::finished, &parts.document, &Document::endRun);
    connect(runner, &Runner::finished, this, &RunCommands::offerResumption);
    connect(runner, &Runner::failed, this, [this](const QString& message) { showError(&m_parts.window, message); });
    connect(&parts.document.model(), &QAbstractItemModel::modelReset, this, &RunCommands::offerResumption);
}

Report RunCommands::plan() const
{
    Selection selection = m_parts.selection.selection();
    selection.effort = static_cast<Effort>(m_parts.actions.effort->currentIndex());
    if (const QString cpus = Preferences::load().cpus; !cpus.isEmpty())
        selection.cpus = parseCpuList(cpus.toStdString());
    // An outside worker joins every run unasked, which here is for its checkbox to decide.
    Workers workers = *m_parts.runner.workers();
    for (BackendInfo& backend : workers.backends)
        backend.isOutside = false;
    return planRun(selection, workers);
}

void RunCommands::run()
{
    Report planned;
    if (!attempt(&m_parts.window, [&] { planned = plan(); }) ||
        !m_parts.files.mayReplaceReport(FileCommands::Threat::NewRun))
        return;
    Journal* journal = m_parts.document.beginRun(std::move(planned));
    m_parts.runner.start(m_parts.document.report(), Preferences::load().limits(), journal);
}

void RunCommands::resume()
{
    continueWith([this](Report& report) { planResumption(report, *m_parts.runner.workers()); });
}

void RunCommands::measureMore(const std::vector<std::size_t>& results)
{
    continueWith([&](Report& report) { planMoreRounds(report, results, *m_parts.runner.workers()); });
}

void RunCommands::continueWith(const std::function<void(Report&)>& replan)
{
    Report report = m_parts.document.report();
    if (!m_parts.runner.workers() || m_parts.runner.isRunning() || !attempt(&m_parts.window, [&] { replan(report); }))
        return;
    Journal* journal = m_parts.document.continueRun(std::move(report));
    m_parts.runner.start(m_parts.document.report(), Preferences::load().limits(), journal);
}

void RunCommands::offerResumption()
{
    m_parts.notice.hide();
    if (m_parts.document.report().isUnfinished())
        m_parts.notice.offer(tr("This run is unfinished."), {{tr("Resume"), [this] { resume(); }}, {tr("Dismiss")}});
}

void RunCommands::offerAbandonedRun()
{
    const QString journal = abandonedJournals().value(0);
    if (journal.isEmpty())
        return;
    const auto discard = [this, journal] {
        if (QFile::remove(journal))
            offerAbandonedRun();
    };
    m_parts.notice.offer(
        tr("The results of a run from %1 were never saved.")
            .arg(QFileInfo(journal).lastModified().toString("yyyy-MM-dd HH:mm")),
        {{tr("Recover"), [this, journal] { recover(journal); }}, {tr("Discard"), discard}, {tr("Later")}});
}

void RunCommands::recover(const QString& journal)
{
    if (m_parts.files.mayReplaceReport())
        attempt(&m_parts.window, [&] { m_parts.document.recover(journal); });
}

} // namespace layerbench
