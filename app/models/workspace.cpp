#include "app/models/workspace.h"

#include "app/models/rich_text.h"
#include "app/models/site_runs.h"
#include "core/report/data/sources.h"
#include "core/text/strings.h"

#include <QDateTime>
#include <QFileInfo>

namespace layerbench {
namespace {

QString descriptionOf(const Document& document)
{
    const Report& report = document.report();
    const QStringList& files = document.files();
    std::vector<std::string> lines{
        report.machine.processor, report.date,
        Workspace::tr("%n result(s)", nullptr, static_cast<int>(report.results.size())).toStdString()};
    if (!files.empty())
        lines.push_back((files.size() == 1 ? files.front() : QFileInfo(files.front()).path()).toStdString());
    std::erase(lines, "");
    return "<p style='white-space:pre'>" + escaped(joined(lines, "\n")) + "</p>";
}

} // namespace

Document* Workspace::find(bool (Document::*isWanted)() const) const
{
    const auto found = std::ranges::find_if(m_documents, isWanted);
    return found == m_documents.end() ? nullptr : found->get();
}

void Workspace::setCurrent(Document* document)
{
    if (std::exchange(m_current, document) != document)
        emit changed();
}

QModelIndex Workspace::indexOf(const Document* document) const
{
    const auto found = std::ranges::find(m_documents, document, [](const auto& each) { return each.get(); });
    return index(static_cast<int>(found - m_documents.begin()));
}

std::pair<Document*, std::size_t> Workspace::locate(std::size_t result) const
{
    if (m_ranked->edition != m_edition)
        return {nullptr, 0};
    for (const auto& document : m_documents) {
        const std::size_t count = document->isHidden ? 0 : document->report().results.size();
        if (result < count)
            return {document.get(), result};
        result -= count;
    }
    return {nullptr, 0};
}

void Workspace::giveName(Document& document, const std::string& name) const
{
    std::vector<std::string> taken;
    for (const auto& other : m_documents) {
        if (other.get() != &document)
            taken.push_back(other->name());
    }
    document.setName(unusedName(name, taken));
}

void Workspace::append(std::unique_ptr<Document> document)
{
    giveName(*document, document->name());
    beginInsertRows({}, rowCount(), rowCount());
    m_current = m_documents.emplace_back(std::move(document)).get();
    endInsertRows();
}

void Workspace::remove(Document& document)
{
    const int row = indexOf(&document).row();
    document.dropJournal();
    beginRemoveRows({}, row, row);
    const bool wasCurrent = m_current == &document;
    m_documents.erase(m_documents.begin() + row);
    if (wasCurrent)
        m_current = m_documents.empty() ? nullptr : m_documents.back().get();
    endRemoveRows();
}

void Workspace::add(std::vector<OpenedSource> sources)
{
    QSet<QString> files;
    for (const OpenedSource& source : sources)
        files.unite({source.paths.begin(), source.paths.end()});
    for (auto row = std::ssize(m_documents); row-- > 0;) {
        Document& open = *m_documents[row];
        const bool isReadAgain = !open.files().empty() && std::ranges::all_of(open.files(), [&](const QString& file) {
            return files.contains(file);
        });
        if (isReadAgain && !open.isRunning() && !open.hasUnsavedResults())
            remove(open);
    }
    for (OpenedSource& source : sources)
        append(std::make_unique<Document>(std::move(source)));
    announceSources();
}

void Workspace::removeLatestRun()
{
    while (Document* earlier = latestRun())
        remove(*earlier);
}

std::vector<Document*> Workspace::addRuns(const std::vector<Site>& sites)
{
    removeLatestRun();
    std::vector<Document*> added;
    for (const Site& site : sites) {
        append(std::make_unique<Document>(Report{.name = site.name()}));
        added.push_back(m_current);
        m_current->site = site;
        m_current->awaitRun();
    }
    announceSources();
    return added;
}

Document& Workspace::addRun(std::unique_ptr<Document> run)
{
    removeLatestRun();
    run->setName(tr("This run").toStdString());
    append(std::move(run));
    announceSources();
    return *m_documents.back();
}

void Workspace::keepLatestRun()
{
    while (Document* run = latestRun()) {
        const QDateTime start = QDateTime::fromString(QString::fromStdString(run->report().date), Qt::ISODate);
        const QString time = start.toLocalTime().toString("HH:mm");
        setData(indexOf(run),
                run->site && !run->site->isHere() ? tr("%1 at %2").arg(run->site->name().c_str(), time)
                                                  : tr("Run at %1").arg(time),
                Qt::EditRole);
        run->keep();
    }
}

void Workspace::close(Document& document)
{
    remove(document);
    announceSources();
}

void Workspace::noteSaved(Document& document, const Report& written, const QString& path)
{
    document.noteSaved(written, path);
    if (!document.isLatestRun() || document.isRunning() || document.hasUnsavedResults()) {
        announceChange(document);
        return;
    }
    giveName(document, QFileInfo(path).completeBaseName().toStdString());
    // Other sources' labels depend on the name, but a lone report keeps its selection and its filter.
    report().sources.empty() ? announceChange(document) : announceSources();
}

Journal* Workspace::beginRun(Document& document, Report planned)
{
    const std::shared_ptr<Journal> journal = journalForNewRun(planned);
    document.beginRun(std::move(planned), journal);
    announceChange(document);
    return journal.get();
}

void Workspace::updateRun(Report report)
{
    running()->update(std::move(report));
    announceChange(*running());
}

void Workspace::announceRuns()
{
    emit dataChanged(index(0), index(rowCount() - 1), {Qt::ToolTipRole});
    rank();
}

void Workspace::endRun()
{
    while (Document* document = running()) {
        document->endRun();
        if (document->report().results.empty())
            remove(*document);
    }
    m_documents.empty() ? announceSources() : announceRuns();
}

void Workspace::rank()
{
    std::vector<std::tuple<std::shared_ptr<const Report>, std::string, bool>> sources;
    std::size_t count = 0;
    for (const auto& document : m_documents) {
        if (document->isHidden || (document->isRunning() && document->report().results.empty()))
            continue;
        const bool isRenamed = document->site && !document->name().starts_with(document->site->name());
        sources.emplace_back(document->snapshot(), document->name(), isRenamed);
        count += document->report().results.size();
    }
    if (std::exchange(m_resultCount, count) != count)
        ++m_edition;
    const auto combine = [sources, edition = m_edition] {
        std::vector<Report> reports;
        reports.reserve(sources.size());
        for (const auto& [report, name, isRenamed] : sources) {
            reports.emplace_back(*report).name = name;
            reports.back().isNamedAfterHost &= !isRenamed;
        }
        return RankedReport(combined(std::move(reports)), edition);
    };
    m_ranking.run(count, combine, [this](std::shared_ptr<const RankedReport> ranked) {
        m_ranked = std::move(ranked);
        emit reportChanged();
        emit changed();
    });
    if (m_ranking.isPending())
        emit changed();
}

void Workspace::announceSources()
{
    if (!m_documents.empty())
        emit dataChanged(index(0), index(rowCount() - 1));
    ++m_edition;
    rank();
}

void Workspace::announceChange(const Document& document)
{
    // Only the tooltip is named, or an editor that is open on the row would lose what was typed.
    emit dataChanged(indexOf(&document), indexOf(&document), {Qt::ToolTipRole});
    rank();
}

int Workspace::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_documents.size());
}

Qt::ItemFlags Workspace::flags(const QModelIndex& index) const
{
    return QAbstractListModel::flags(index) |
           (index.isValid() ? Qt::ItemIsEditable | Qt::ItemIsUserCheckable : Qt::NoItemFlags);
}

QVariant Workspace::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Document& document = *m_documents[index.row()];
    if (role == Qt::CheckStateRole)
        return static_cast<int>(document.isHidden ? Qt::Unchecked : Qt::Checked);
    if (role == Qt::ToolTipRole)
        return descriptionOf(document);
    return role == Qt::DisplayRole || role == Qt::EditRole ? QString::fromStdString(singleLine(document.name()))
                                                           : QVariant();
}

bool Workspace::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (!index.isValid())
        return false;
    Document& document = *m_documents[index.row()];
    const std::string name = value.toString().simplified().toStdString();
    if (role == Qt::CheckStateRole) {
        document.isHidden = value.toInt() == Qt::Unchecked;
    } else if (role == Qt::EditRole && !name.empty() && name != document.name()) {
        giveName(document, name);
        document.keep(); // whoever names a run wants it to stay
    } else {
        return false;
    }
    announceSources();
    return true;
}

} // namespace layerbench
