/// The one filter of charts, tables and verdicts: a case, words, and values of fields.
#pragma once

#include "app/models/shown_results.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QWidget>

class QMenu;

namespace layerbench {

/// It shows all of each new report.
class FilterBar : public QWidget
{
    Q_OBJECT

public:
    explicit FilterBar(ShownResults& shown, QWidget* parent = nullptr);

    /// Goes to the result's case and pass, or from there back to all.
    void toggleWorkload(std::size_t result);
    void clear();

    /// A tab widget gives its corner no more than that asks for.
    void setPreferredSize(QSize size) { m_preferredSize = size; }
    QSize sizeHint() const override { return m_preferredSize.expandedTo(minimumSizeHint()); }

private:
    void offerWorkloads();
    void offerFields();
    void findValues(QMenu& menu, const std::string& field);
    void offerValues(QMenu& menu, const std::string& field,
                     const std::shared_ptr<const std::vector<std::string>>& values);
    void addWorkload(const Result& result);
    const RankedReport& ranked() const { return *m_shown.latestReport(); }
    void apply();

    ShownResults& m_shown;
    QComboBox* m_workloadBox = new QComboBox;
    QLineEdit* m_words = new QLineEdit;
    QPushButton* m_fieldsButton = new QPushButton;
    std::vector<std::pair<std::string, Pass>> m_workloads;
    std::map<std::string, std::set<std::string>> m_excludedValues;
    QSize m_preferredSize;
    LatestJob m_valuesJob;
};

} // namespace layerbench
