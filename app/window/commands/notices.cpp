#include "app/window/commands/notices.h"

#include "app/window/widgets/actions.h"
#include "core/report/data/labels.h"
#include "core/run/continuation.h"

#include <QDateTime>
#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>

namespace layerbench {

Notices::Notices(Workspace& workspace, FileCommands& files, const Actions& actions, QWidget* parent)
    : QFrame(parent), m_workspace(workspace), m_files(files), m_resume(*actions.resume), m_retry(*actions.retry)
{
    // Translucent, so that it suits light and dark alike.
    setObjectName("notice");
    setStyleSheet("#notice { background: rgba(230, 159, 0, 15%); border-bottom: 1px solid rgba(230, 159, 0, 60%); }");
    rowOf(this, {{m_text, 1}}, QMargins(10, 4, 8, 4));
    connect(&workspace, &Workspace::changed, this, &Notices::refresh);
    connect(&files, &FileCommands::opened, this, [this](const QStringList& skipped) {
        m_skipped = skipped;
        refresh();
    });
    refresh();
}

void Notices::refresh()
{
    const Document* current = m_workspace.current();
    const bool isIdle = !m_workspace.running();
    if (!isIdle)
        m_dismissed = nullptr;
    const bool isOpenToOffers = isIdle && current && current != m_dismissed;
    if (!m_skipped.empty())
        offerSkippedFiles();
    else if (isOpenToOffers && current->report().isUnfinished())
        offerResumption();
    else if (isOpenToOffers && current->isLatestRun() && canRetry(current->report()))
        offerRetry();
    else if (isIdle && !m_abandoned.empty())
        offerAbandonedRun();
    else
        hide();
}

void Notices::offer(const QString& text, const std::vector<Answer>& answers)
{
    show();
    if (text == m_text->text())
        return;
    for (QPushButton* old : findChildren<QPushButton*>()) {
        old->hide();
        old->deleteLater(); // its click may be what led here
    }
    m_text->setText(text);
    for (const Answer& answer : answers) {
        auto* button = new QPushButton(answer.title);
        layout()->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, act = answer.act] {
            act();
            refresh();
        });
    }
}

void Notices::offerSkippedFiles()
{
    const QString text = tr("%n file(s) skipped.", nullptr, static_cast<int>(m_skipped.size()));
    const auto explain = [this, text] {
        QMessageBox box(QMessageBox::Information, tr("Skipped Files"), {}, QMessageBox::Ok, window());
        constexpr qsizetype mostListed = 8;
        box.setTextFormat(Qt::PlainText);
        box.setText(text + "\n\n" + m_skipped.mid(0, mostListed).join(u'\n'));
        if (m_skipped.size() > mostListed)
            box.setDetailedText(m_skipped.join(u'\n'));
        box.exec();
        m_skipped.clear();
    };
    offer(text, {{tr("Show &Why"), explain}, {tr("&Dismiss"), [this] { m_skipped.clear(); }}});
}

void Notices::offerResumption()
{
    offer(tr("“%1” is unfinished.").arg(QString::fromStdString(m_workspace.current()->name())),
          {{tr("Resume Ru&n"), [this] { m_resume.trigger(); }},
           {tr("&Dismiss"), [this] { m_dismissed = m_workspace.current(); }}});
}

void Notices::offerRetry()
{
    const std::vector<Result>& results = m_workspace.current()->report().results;
    const Result& first = *std::ranges::find_if(results, isFault, &Result::status);
    const auto count = static_cast<int>(std::ranges::count_if(results, isFault, &Result::status));
    offer(tr("%n result(s) failed, first %1 on %2.", nullptr, count)
              .arg(QString::fromStdString(first.layer), QString::fromStdString(backendTitle(first.contender.backend))),
          {{tr("Show &Why"), [this] { explainFirstFault(); }},
           {tr("Re&try"), [this] { m_retry.trigger(); }},
           {tr("&Dismiss"), [this] { m_dismissed = m_workspace.current(); }}});
}

/// The workspace's report may hold other documents' results too.
void Notices::explainFirstFault()
{
    const Report& report = m_workspace.report();
    for (const std::size_t index : report.allIndices()) {
        if (isFault(report.results[index].status) && m_workspace.locate(index).first == m_workspace.current()) {
            emit explanationRequested(index);
            return;
        }
    }
}

void Notices::offerAbandonedRun()
{
    const QString journal = m_abandoned.front();
    offer(tr("The results of a run from %1 were never saved.")
              .arg(QFileInfo(journal).lastModified().toString("yyyy-MM-dd HH:mm:ss")),
          {{tr("Recover Ru&n"), [this, journal] { recover(journal); }},
           {tr("&Discard"), [this, journal] { discard(journal); }},
           {tr("La&ter"), [this] { m_abandoned.clear(); }}});
}

void Notices::recover(const QString& journal)
{
    m_workspace.keepLatestRun(); // a run on several machines has left a journal for each
    m_abandoned.removeAll(journal);
    attempt(window(), [&] { m_workspace.addRun(Document::recovered(journal)); });
}

void Notices::discard(const QString& journal)
{
    if (QMessageBox::question(window(), tr("Discard"), tr("Delete the results of that run for good?")) !=
        QMessageBox::Yes)
        return;
    m_abandoned.removeAll(journal);
    if (!isInUse(journal)) // another program may have taken it over meanwhile
        QFile::remove(journal);
}

} // namespace layerbench
