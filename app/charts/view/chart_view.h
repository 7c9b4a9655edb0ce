/// The widget that shows a chart, and lets the user point, select, zoom, scroll and switch series.
#pragma once

#include "app/charts/data/chart_data.h"
#include "app/charts/view/chart_scene.h"
#include "app/jobs/latest_job.h"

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
    /// Layout waits for the next paint, so a hidden view costs next to nothing. A large chart is laid out in the
    /// background, and the old one stays in view meanwhile.
    void setData(std::shared_ptr<const ChartData> data);
    void setData(ChartData data) { setData(std::make_shared<const ChartData>(std::move(data))); }
    const ChartData& data() const { return *m_data; }
    /// The labels of the series that the user has switched off.
    const std::set<QString>& hidden() const { return m_hidden; }
    /// Shown when there are no results to draw.
    void setPlaceholder(const QString& text);

    /// Highlights a result and scrolls to it, without a signal.
    void setSelectedResult(std::optional<std::size_t> result);

    /// Lets all results of its case stand out, without a signal.
    void lightCase(std::optional<std::size_t> result);
    void resetZoom();
    bool isZoomed() const { return m_zoom || m_zoomAcross; }

    /// The one in view. It starts a layout if that is due.
    const Drawing& drawing();
    QSize sizeHint() const override { return {950, 350}; }
    QSize minimumSizeHint() const override { return {420, 220}; }

signals:
    void resultClicked(std::size_t result);
    void resultActivated(std::size_t result);
    void resultHovered(std::optional<std::size_t> /*result*/);
    void laidOut(bool isLogarithmic);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void invalidate();
    void layOut();
    void placeControls();
    void scrollToSelection();
    void hover(std::optional<std::size_t> result);
    std::optional<Hit> hitAt(QPointF point);
    std::optional<QString> toggleAt(QPointF point);
    QString tooltipAt(QPointF point);
    QRectF dragBand();
    void toggleSeries(const QString& label);
    void zoomTo(const QRectF& area);
    QPointF zoomCenter();
    void zoomBy(double factor);
    void select(std::size_t result);
    void stepSelection(int step);

    std::shared_ptr<const ChartData> m_data = std::make_shared<ChartData>();
    std::set<QString> m_hidden;
    QString m_placeholder;
    std::optional<std::size_t> m_selected;
    std::optional<std::size_t> m_hovered;
    std::set<std::size_t> m_lit;
    std::optional<Range> m_zoom;
    std::optional<Range> m_zoomAcross;
    std::optional<QPointF> m_pressedAt;
    std::optional<QPointF> m_draggedTo;
    ChartScene m_scene;
    bool m_isStale = true;
    bool m_isOutdated = false; ///< the scene is of earlier data, whose results may be others
    QSize m_laidOutSize;       ///< in the screen's own pixels
    LatestJob m_layout;
    QScrollBar* m_scrollBar;
    QToolButton* m_resetButton;
};

} // namespace layerbench
