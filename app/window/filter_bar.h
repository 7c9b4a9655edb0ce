/// The one filter of chart, table and verdict: a case, and words.
#pragma once

#include "core/report/filter.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace layerbench {

class FilterBar : public QWidget
{
    Q_OBJECT

public:
    explicit FilterBar(QWidget* parent = nullptr);

    ResultFilter filter() const;
    /// Offers a new report's cases, and shows all of it.
    void setReport(const Report& report);
    /// Goes to the result's case and pass, or from there back to all.
    void toggleWorkload(const Result& result);
    void clear();

signals:
    void changed();

private:
    QComboBox* m_workloadBox;
    QLineEdit* m_words;
    std::vector<std::pair<std::string, Pass>> m_workloads;
};

} // namespace layerbench
