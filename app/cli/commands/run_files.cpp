#include "app/cli/commands/run_files.h"

#include "app/cli/terminal/console.h"
#include "app/export/export.h"
#include "core/host/files.h"
#include "core/host/folders.h"
#include "core/planning/selection/command_text.h"
#include "core/report/files/journal_text.h"
#include "core/report/files/report_json.h"

#include <QDir>
#include <QFileInfo>

namespace layerbench {
namespace {

std::string resumeCommand(const QString& path)
{
    return "layerbench run --resume " + shellQuoted(path.toStdString());
}

/// The report that a journal belongs to; for any other path, that path.
QString reportBeside(const QString& path)
{
    const QString suffix = journalBeside({});
    return path.endsWith(suffix) ? path.chopped(suffix.size()) : path;
}

/// Where a resumed run goes by default. Nobody would look for a report in the folder of the journals.
QString ownReportOf(const QString& resumed)
{
    const QFileInfo file(resumed);
    return !resumed.isEmpty() && file.absolutePath() == journalFolder()
               ? "layerbench-" + file.completeBaseName() + ".json"
               : reportBeside(resumed);
}

/// A killed run's journal is worth as much as a report, so a new run with the same output gives it another name.
void moveAside(const QString& output)
{
    const QFileInfo file(output);
    QString aside;
    for (int number = 1; aside.isEmpty() || QFileInfo::exists(aside) || QFileInfo::exists(reportBeside(aside));
         ++number)
        aside = journalBeside(file.dir().filePath(file.completeBaseName() + u'.' + QString::number(number) + ".json"));
    if (!QFile::rename(journalBeside(output), aside))
        failToWrite(aside, translate("Run", "The journal of an unfinished run cannot be moved there.").text());
    printNote(
        translate("Run", "An earlier run with this output did not finish. To finish it: %1").arg(resumeCommand(aside)));
}

} // namespace

RunFiles::RunFiles(const QString& output, const QString& resumed, std::string moreFlags)
    : m_output(output.isEmpty() ? ownReportOf(resumed) : output), m_resumed(resumed), m_moreFlags(std::move(moreFlags))
{
    // A journal goes when its report is saved, so one that is there knows more, unless the report came later.
    const QFileInfo journal(journalBeside(reportBeside(resumed)));
    const QFileInfo report(reportBeside(resumed));
    const bool isOvertaken = report.exists() && journal.exists() && report.lastModified() > journal.lastModified();
    if (!resumed.isEmpty() && journal.exists() && !isOvertaken)
        m_resumed = journal.filePath();
    if (isOvertaken && output.isEmpty() && resumed == journal.filePath())
        failToWrite(m_output,
                    translate("Run", "It is newer than the journal. Name another file with --output.").text());
    if (!m_output.isEmpty())
        requireWritable(m_output);
    const std::string suffix = QFileInfo(output).suffix().toLower().toStdString();
    if (suffix != "json" && std::ranges::count(exportFormatNames.names, suffix) > 0)
        throw InputError(
            translate("Run", "--output saves a JSON report. `layerbench chart` makes other files of it.").text());
}

void RunFiles::requireApartFrom(const QStringList& inputs) const
{
    if (m_output.isEmpty())
        return;
    // A resumed run may replace its report with a report, and its journal with a journal.
    const QString resumedReport = reportBeside(m_resumed);
    requireNoInput(m_output, inputs + QStringList(m_resumed == resumedReport ? QString() : m_resumed));
    requireNoInput(journalBeside(m_output), inputs + QStringList(resumedReport));
}

Report RunFiles::resumedReport() const
{
    if (isInUse(m_resumed))
        failToRead(m_resumed, translate("Run", "Its run is still going.").text());
    return loadReport(m_resumed);
}

bool RunFiles::savesToFile() const
{
    const QFileInfo output(m_output);
    return !m_output.isEmpty() && (!output.exists() || output.isFile());
}

Journal* RunFiles::startJournal(const Report& report)
{
    const QString path = savesToFile() ? journalBeside(m_output) : newJournalPath();
    if (path.isEmpty())
        return nullptr;
    if (isInUse(path))
        failToWrite(m_output, translate("Run", "Another run is writing it.").text());
    if (QFileInfo::exists(path) && QFileInfo(path) != QFileInfo(m_resumed))
        moveAside(m_output);
    try {
        m_journal.emplace(path, report);
    } catch (const InputError& error) {
        if (savesToFile())
            requireRoom(m_output, reportText(report));
        printWarning(translate("Run", "This run keeps no journal. %1").arg(error.what()));
        return nullptr;
    }
    // The report will need the same disk. Results that are only printed need none.
    if (savesToFile())
        m_journal->makeEssential();
    return &*m_journal;
}

void RunFiles::save(const Report& report) const
{
    try {
        writeFile(m_output, reportText(report));
    } catch (const InputError& error) {
        if (!m_journal)
            throw;
        const std::string command = resumeCommand(m_journal->path()) + m_moreFlags;
        if (m_journal->failure()) {
            throw InputError(
                translate("Run", "%1 %2 To save those and measure the rest, where there is room: %3 --output FILE")
                    .arg(error.what(), m_journal->account(report), command));
        }
        throw InputError(translate("Run", "%1 The results are in the journal. To save them: %2 --output FILE")
                             .arg(error.what(), command));
    }
}

void RunFiles::finish(const Report& report)
{
    const bool worthResuming = report.isUnfinished() && std::ranges::any_of(report.results, &Result::isTimed);
    if (m_output.isEmpty()) {
        if (m_journal && worthResuming && m_journal->failure())
            printNote(m_journal->account(report));
        if (m_journal && worthResuming)
            printNote(translate("Run", "To finish the run: %1").arg(resumeCommand(m_journal->path()) + m_moreFlags));
        else if (m_journal)
            m_journal->remove();
        return;
    }
    if (QFileInfo(m_output).isFile() && QFileInfo(m_output).size() > 0 &&
        std::ranges::none_of(report.results, &Result::tellsSomething)) {
        printNote(translate("Run", "Nothing was measured, so %1 is left as it was.").arg(m_output.toStdString()));
        if (m_journal)
            m_journal->remove();
        return;
    }
    save(report);
    if (m_journal)
        m_journal->remove();
    if (const QFileInfo resumed(m_resumed); resumed.exists() && resumed.absolutePath() == journalFolder())
        QFile::remove(m_resumed); // or the window would go on offering it
    if (report.isUnfinished() && m_journal && m_journal->isEssential() && m_journal->failure()) {
        throw InputError(
            translate("Run", "%1 So the run was stopped. All that it measured is in %2. To finish it: %3")
                .arg(*m_journal->failure(), m_output.toStdString(), resumeCommand(m_output) + m_moreFlags));
    }
    if (report.isUnfinished())
        printNote(translate("Run", "To finish the run: %1").arg(resumeCommand(m_output) + m_moreFlags));
    else if (!m_resumed.isEmpty())
        printNote(translate("Run", "The report is in %1.").arg(m_output.toStdString()));
}

} // namespace layerbench
