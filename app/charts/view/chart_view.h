/// The widget that shows a chart, and lets the user point, select, zoom, scroll and switch series.
#pragma once

#include "app/charts/data/chart_data.h"
#include "app/charts/view/chart_scene.h"

#include <QWidget>

class QScrollBar;
class QToolButton;

namespace layerbench {

/// Keys: arrows select, Enter activates, + and - zoom, 0 or Esc shows all, Page Up and Page Down scroll, and the
/// context menu switches series.
class ChartView : public QWidget
{
    Q_OBJECT

public:
    explicit ChartView(QWidget* parent = nullptr);

    /// Keeps the hidden series. Keeps zoom and scroll position too, unless the chart is now of something else.
    /// Layout waits for the next paint, so a hidden view costs next to nothing.
    void setData(ChartData data);

    /// Includes which series the user hid, so that an export matches the view.
    const ChartData& data() const { return m_data; }

    /// Shown when there are no results to draw.
    void setPlaceholder(const QString& text);

    /// Highlights a result and scrolls to it, without a signal.
    void setSelectedResult(std::optional<std::size_t> result);

    void resetZoom();
    bool isZoomed() const { return m_zoom || m_zoomAcross; }

    const Drawing& drawing() const;
    QSize sizeHint() const override { return {950, 350}; }
    QSize minimumSizeHint() const override { return {420, 220}; }

signals:
    void resultClicked(std::size_t result);
    void resultActivated(std::size_t result);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void invalidate();
    void placeControls() const;
    std::optional<Hit> hitAt(QPointF point) const;
    std::optional<QString> toggleAt(QPointF point) const;
    QString tooltipAt(QPointF point) const;
    QRectF dragBand() const;
    void toggleSeries(const QString& label);
    void zoomTo(const QRectF& area);
    QPointF zoomCenter() const;
    void zoomBy(double factor);
    void select(std::size_t result);
    void stepSelection(int step);

    ChartData m_data;
    QString m_placeholder;
    std::optional<std::size_t> m_selected;
    std::optional<Range> m_zoom;
    std::optional<Range> m_zoomAcross;
    std::optional<QPointF> m_pressedAt;
    std::optional<QPointF> m_draggedTo;
    mutable ChartScene m_scene;
    mutable bool m_stale = true;
    QScrollBar* m_scrollBar;
    QToolButton* m_resetButton;
};

} // namespace layerbench
