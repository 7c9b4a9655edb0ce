/// A small chart of one result's samples, round by round.
#pragma once

#include "app/charts/view/chart_scene.h"
#include "core/report/data/result.h"

#include <QWidget>

namespace layerbench {

class SampleStrip : public QWidget
{
    Q_OBJECT

public:
    explicit SampleStrip(QWidget* parent = nullptr);

    /// Copies what it needs. Null clears the strip, and a result that is not timed says that it has no samples.
    void setResult(const Result* result);

    bool hasSamples() const { return !m_rounds.empty(); }

    const Drawing& drawing() const;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {160, sizeHint().height()}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Drawing layOut() const;
    QString tooltipAt(QPointF point) const;

    std::vector<Samples> m_rounds;
    std::optional<Look> m_look; ///< nothing without a result
    mutable ChartScene m_scene;
    mutable bool m_stale = true;
};

} // namespace layerbench
