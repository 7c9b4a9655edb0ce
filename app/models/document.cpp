#include "app/models/document.h"

#include "core/report/files.h"
#include "core/report/report_json.h"

#include <QFileInfo>

namespace layerbench {

bool Document::hasUnsavedResults() const
{
    const auto tellsSomething = [](const Result& result) { return result.stats || isFault(result.status); };
    return m_isModified && std::ranges::any_of(report().results, tellsSomething);
}

void Document::open(Report report, const QString& path)
{
    dropJournal();
    // Saving over a journal would leave a report under a journal's name.
    m_path = path.endsWith(journalBeside({})) ? QString() : QFileInfo(path).absoluteFilePath();
    m_isModified = false;
    m_model.setReport(std::move(report));
    emit changed();
}

void Document::recover(const QString& journalPath)
{
    Report recovered = loadReport(journalPath);
    auto journal = std::make_unique<Journal>(journalPath, recovered);
    dropJournal();
    m_journal = std::move(journal);
    m_path.clear();
    m_isModified = true;
    m_model.setReport(std::move(recovered));
    emit changed();
}

void Document::save(const QString& path)
{
    writeFile(path, reportText(report()));
    m_path = QFileInfo(path).absoluteFilePath();
    if (!m_isRunning) {
        m_isModified = false;
        dropJournal();
    }
    emit changed();
}

Journal* Document::beginRun(Report planned)
{
    Journal* journal = startJournal(planned);
    m_path.clear();
    m_model.setReport(std::move(planned));
    emit changed();
    return journal;
}

Journal* Document::continueRun(Report planned)
{
    Journal* journal = startJournal(planned);
    update(std::move(planned));
    return journal;
}

Journal* Document::startJournal(Report& planned)
{
    std::unique_ptr<Journal> journal;
    try {
        if (const QString path = newJournalPath(); !path.isEmpty())
            journal = std::make_unique<Journal>(path, planned);
    } catch (const InputError& error) {
        planned.warn({reasons::noJournal, error.what()});
    }
    dropJournal();
    m_journal = std::move(journal);
    m_isModified = true;
    m_isRunning = true;
    return m_journal.get();
}

void Document::update(Report report)
{
    m_model.updateReport(std::move(report));
    emit changed();
}

void Document::endRun()
{
    m_isRunning = false;
    Report ended = report();
    ended.cancelWaiting();
    update(std::move(ended));
    if (!hasUnsavedResults())
        dropJournal();
}

void Document::dropJournal()
{
    if (m_journal)
        m_journal->remove();
    m_journal.reset();
}

} // namespace layerbench
