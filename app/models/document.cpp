#include "app/models/document.h"

#include "app/jobs/latest_job.h"
#include "core/compare/gate.h"
#include "core/host/files.h"
#include "core/report/files/journal_text.h"
#include "core/report/files/report_json.h"

#include <QFileInfo>

namespace layerbench {
namespace {

/// Such a warning is about the file that was opened, and not about the results.
bool isAboutTheFile(const Reason& warning)
{
    return warning.code == reasons::unreadFile;
}

} // namespace

Document::Document(OpenedSource source)
    : m_name(source.report.name),
      m_files(source.paths),
      m_savePath(source.isOwnFile && QFileInfo(m_files.front()).isWritable() ? m_files.front() : QString())
{
    for (const QString& file : m_files) {
        if (const std::optional<std::string> why = whyOutdated(file))
            source.report.warn({reasons::unreadFile, *why});
    }
    update(std::move(source.report));
}

Document::Document(Report planned) : m_name(planned.name), m_isLatestRun(true)
{
    update(std::move(planned));
}

std::unique_ptr<Document> Document::recovered(const QString& journalPath)
{
    auto document = std::make_unique<Document>(loadReport(journalPath));
    document->m_journal = std::make_unique<Journal>(journalPath, document->report());
    document->m_isModified = true;
    return document;
}

bool Document::hasUnsavedResults() const
{
    return m_isModified && std::ranges::any_of(report().results, &Result::tellsSomething);
}

void Document::write(Report report, const QString& path)
{
    std::erase_if(report.warnings, isAboutTheFile);
    writeFile(path, reportText(report));
}

void Document::noteSaved(const Report& written, const QString& path)
{
    m_savePath = QFileInfo(path).canonicalFilePath();
    m_files = QStringList(m_savePath);
    // A run may have brought more results while the file was written.
    if (!m_isRunning && &written == m_report.get()) {
        m_isModified = false;
        dropJournal();
    }
    if (std::ranges::any_of(report().warnings, isAboutTheFile)) {
        Report saved = report();
        std::erase_if(saved.warnings, isAboutTheFile);
        update(std::move(saved));
    }
}

void Document::beginRun(Report planned, std::shared_ptr<Journal> journal)
{
    // Without a new journal, the old one still guards the rounds that it has.
    if (journal) {
        dropJournal();
        m_journal = std::move(journal);
    }
    update(std::move(planned));
    m_isModified = true;
    m_isRunning = true;
}

void Document::update(Report report)
{
    const std::size_t size = report.results.size();
    m_report = sharedValue(size, std::make_unique<Report>(std::move(report)));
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
