/// The Coverage tab: how each backend runs each layer, from checks that run in the background.
#pragma once

#include "app/models/coverage_model.h"
#include "app/models/runner.h"
#include "app/window/widgets/table_view.h"
#include "app/window/widgets/widgets.h"

#include <QPushButton>
#include <QWidget>

namespace layerbench {

class CoveragePage : public QWidget
{
    Q_OBJECT

public:
    explicit CoveragePage(QWidget* parent = nullptr);

    /// Its own, since a check makes no report for the user to keep.
    Runner& runner() { return m_runner; }
    /// Why no check can start now; empty when one can.
    void setObstacle(const QString& obstacle);

signals:
    /// The user wants the runner started.
    void checkRequested();

private:
    void layOut();
    void showReport(const Report& report);
    void showProgress(const Progress& progress);
    void showState();

    CoverageModel* m_model = new CoverageModel(this);
    SortedByValue* m_sorted = new SortedByValue(this);
    TableView* m_table = new TableView(*m_sorted, "coverage", tr("Coverage"));
    QPushButton* m_check = new QPushButton(tr("&Check Layers"));
    QPushButton* m_stop = new QPushButton(tr("&Stop"));
    QProgressBar* m_bar = progressBar();
    QLabel* m_state = new QLabel;
    QLabel* m_explanation = plainLabel();
    QLabel* m_notes = noteLabel();
    QString m_obstacle;
    Runner m_runner;
};

} // namespace layerbench
