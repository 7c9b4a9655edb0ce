#include "app/models/document.h"

#include "core/compare/gate.h"
#include "core/host/files.h"
#include "core/report/files/journal_text.h"
#include "core/report/files/report_json.h"

#include <QFileInfo>

namespace layerbench {

Document::Document(OpenedSource source)
    : m_report(std::move(source.report)),
      m_files(source.paths),
      m_savePath(source.isOwnFile && QFileInfo(m_files.front()).isWritable() ? m_files.front() : QString())
{
    for (const QString& file : m_files) {
        if (const std::optional<std::string> why = whyOutdated(file))
            m_report.warn({reasons::unreadFile, *why});
    }
}

std::unique_ptr<Document> Document::recovered(const QString& journalPath)
{
    auto document = std::make_unique<Document>(loadReport(journalPath));
    document->m_journal = std::make_unique<Journal>(journalPath, document->m_report);
    document->m_isModified = true;
    return document;
}

bool Document::hasUnsavedResults() const
{
    return m_isModified && std::ranges::any_of(m_report.results, &Result::tellsSomething);
}

void Document::save(const QString& path)
{
    // That warning is about the file that was opened, and not about the results.
    std::erase_if(m_report.warnings, [](const Reason& warning) { return warning.code == reasons::unreadFile; });
    writeFile(path, reportText(m_report));
    m_savePath = QFileInfo(path).canonicalFilePath();
    m_files = QStringList(m_savePath);
    if (!m_isRunning) {
        m_isModified = false;
        dropJournal();
    }
}

Journal* Document::beginRun(Report planned)
{
    std::unique_ptr<Journal> journal;
    try {
        const EnglishScope forTheReport;
        if (const QString path = newJournalPath(); !path.isEmpty())
            journal = std::make_unique<Journal>(path, planned);
    } catch (const InputError& error) {
        planned.warn({reasons::noJournal, error.what()});
    }
    Journal* started = journal.get();
    // Without a new journal, the old one still guards the rounds that it has.
    if (journal) {
        dropJournal();
        m_journal = std::move(journal);
    }
    update(std::move(planned));
    m_isModified = true;
    m_isRunning = true;
    return started;
}

void Document::update(Report report)
{
    report.name = name();
    m_report = std::move(report);
}

void Document::endRun()
{
    m_isRunning = false;
    m_report.cancelWaiting();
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
