/// The open reports as a list of sources, and the one report that the visible ones make.
#pragma once

#include "app/jobs/latest_job.h"
#include "app/models/document.h"
#include "app/models/ranked_report.h"

#include <QAbstractListModel>

namespace layerbench {

/// Editing a row renames its source, and unticking it hides the source.
class Workspace : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    /// Combines the visible sources. A large one is ranked in the background, and lags behind the documents meanwhile.
    const std::shared_ptr<const RankedReport>& ranked() const { return m_ranked; }
    const Report& report() const { return m_ranked->report; }
    const std::vector<std::unique_ptr<Document>>& documents() const { return m_documents; }

    /// These three give null where there is none. The current one is what Save and Resume act on.
    Document* current() const { return m_current; }
    Document* latestRun() const { return find(&Document::isLatestRun); }
    Document* running() const { return find(&Document::isRunning); }
    void setCurrent(Document* document);
    QModelIndex indexOf(const Document* document) const;

    /// The document that a result of report() is from, and its index there. Null while report() is of other sources.
    std::pair<Document*, std::size_t> locate(std::size_t result) const;

    /// A source from files that are open already takes the place of its earlier self, unless that has unsaved results.
    void add(std::vector<OpenedSource> sources);
    /// Takes the place of the latest run, whose unsaved results are lost.
    Document& addRun(std::unique_ptr<Document> run);
    /// Likewise, for a run on these sites: a document for each, which waits for its plan.
    std::vector<Document*> addRuns(const std::vector<Site>& sites);
    /// Keeps the latest run as a source like any other.
    void keepLatestRun();
    /// Its unsaved results are lost. It must not be running.
    void close(Document& document);
    void noteSaved(Document& document, const Report& written, const QString& path);

    Journal* beginRun(Document& document, Report planned);
    void updateRun(Report report);
    /// After running documents have been changed directly.
    void announceRuns();
    /// Of all that are running. One that never got a plan goes.
    void endRun();

    int rowCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    /// Anything about the documents.
    void changed();
    /// There is a new ranked(). It comes before changed().
    void reportChanged();

private:
    Document* find(bool (Document::*isWanted)() const) const;
    void giveName(Document& document, const std::string& name) const;
    void append(std::unique_ptr<Document> document);
    void remove(Document& document);
    void removeLatestRun();
    void rank();
    void announceSources();
    void announceChange(const Document& document);

    std::vector<std::unique_ptr<Document>> m_documents;
    Document* m_current = nullptr;
    std::shared_ptr<const RankedReport> m_ranked = std::make_shared<RankedReport>();
    int m_edition = 0;             ///< that of the report which is to come
    std::size_t m_resultCount = 0; ///< likewise
    LatestJob m_ranking;
};

} // namespace layerbench
