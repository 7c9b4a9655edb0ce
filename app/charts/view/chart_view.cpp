#include "app/charts/view/chart_view.h"

#include "app/charts/kinds/chart_kinds.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolButton>
#include <QToolTip>

#include <algorithm>

namespace layerbench {
namespace {

/// Whether a zoom into one chart still means something in the other.
bool haveSameSubject(const ChartData& first, const ChartData& second)
{
    if (first.entries.empty() || second.entries.empty())
        return false;
    const bool otherCase = second.isOfOneCase() && first.cases != second.cases;
    return !otherCase && first.options.kind == second.options.kind && first.options.measure == second.options.measure &&
           first.baseline == second.baseline && first.isPerExample == second.isPerExample && first.axes == second.axes;
}

} // namespace

ChartView::ChartView(QWidget* parent)
    : QWidget(parent), m_scrollBar(new QScrollBar(Qt::Vertical, this)), m_resetButton(new QToolButton(this))
{
    setAccessibleName(tr("Chart"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);

    m_scrollBar->hide();
    m_scrollBar->setSingleStep(20);
    m_scrollBar->setCursor(Qt::ArrowCursor);
    connect(m_scrollBar, &QScrollBar::valueChanged, this, qOverload<>(&QWidget::update));

    m_resetButton->hide();
    m_resetButton->setText(tr("Reset zoom"));
    m_resetButton->setToolTip(tr("Show all values (Esc)"));
    m_resetButton->setCursor(Qt::ArrowCursor);
    connect(m_resetButton, &QToolButton::clicked, this, &ChartView::resetZoom);
}

void ChartView::setData(ChartData data)
{
    if (!haveSameSubject(m_data, data)) {
        resetZoom();
        m_scrollBar->setValue(0);
    }
    data.hidden.merge(m_data.hidden);
    m_data = std::move(data);
    invalidate();
}

void ChartView::setPlaceholder(const QString& text)
{
    m_placeholder = text;
    update();
}

void ChartView::setSelectedResult(std::optional<std::size_t> result)
{
    if (result == m_selected)
        return;
    m_selected = result;
    update();
    if (!result || drawing().overflow <= 0)
        return;
    if (const std::vector<QRectF> boxes = drawing().boxesOf(*result); !boxes.empty()) {
        constexpr int air = 12;
        const int least = qRound(boxes.front().bottom() - drawing().plot.bottom()) + air;
        const int most = qRound(boxes.front().top() - drawing().plot.top()) - air;
        m_scrollBar->setValue(std::min(std::max(m_scrollBar->value(), least), most));
    }
}

void ChartView::resetZoom()
{
    m_zoom.reset();
    m_zoomAcross.reset();
    invalidate();
}

const Drawing& ChartView::drawing() const
{
    // A widget that was never shown gets no resize events.
    if (m_stale || m_scene.drawing().size != size()) {
        m_stale = false;
        const Canvas canvas{
            .size = size(), .theme = Theme::of(palette()), .font = font(), .zoom = m_zoom, .zoomAcross = m_zoomAcross};
        m_scene.setDrawing(m_data.entries.empty() ? Drawing{canvas.size, canvas.theme} : drawChart(m_data, canvas));
        placeControls();
    }
    return m_scene.drawing();
}

void ChartView::invalidate()
{
    m_stale = true;
    update();
}

void ChartView::placeControls() const
{
    const QRect plot = m_scene.drawing().plot.toRect();
    const int overflow = qRound(m_scene.drawing().overflow);
    m_scrollBar->setRange(0, overflow);
    m_scrollBar->setPageStep(plot.height());
    m_scrollBar->setGeometry(plot.right() + 5, plot.top(), m_scrollBar->sizeHint().width(), plot.height());
    m_scrollBar->setVisible(overflow > 0);

    m_resetButton->adjustSize();
    m_resetButton->move(plot.right() - m_resetButton->width() - 2, plot.top() + 2);
    m_resetButton->setVisible(isZoomed());
}

bool ChartView::event(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        invalidate();
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), tooltipAt(help->pos()), this);
    return true;
}

void ChartView::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = drawing().theme;
    QPainter painter(this);
    m_scene.paint(painter, {static_cast<double>(m_scrollBar->value()), m_selected, true});
    if (m_data.entries.empty()) {
        painter.setPen(theme.muted);
        painter.drawText(rect().adjusted(20, 20, -20, -20), Qt::AlignCenter | Qt::TextWordWrap, m_placeholder);
    }
    if (m_draggedTo) {
        QColor tint = theme.highlight;
        tint.setAlphaF(0.25F);
        painter.fillRect(dragBand(), tint);
    }
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(theme.highlight);
        painter.drawRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5));
    }
}

} // namespace layerbench
