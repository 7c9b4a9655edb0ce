/// The Coverage tab: how each backend runs each layer, from checks that run in the background.
#pragma once

#include "app/models/coverage_model.h"
#include "app/models/runner.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace layerbench {

class TableView;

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

    CoverageModel* m_model;
    SortedByValue* m_sorted;
    TableView* m_table;
    QPushButton* m_check;
    QPushButton* m_stop;
    QProgressBar* m_bar;
    QLabel* m_state;
    QLabel* m_explanation;
    QLabel* m_notes;
    QString m_obstacle;
    Runner m_runner;
};

} // namespace layerbench
