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

void ChartView::setData(std::shared_ptr<const ChartData> data)
{
    if (!haveSameSubject(*m_data, *data)) {
        resetZoom();
        m_scrollBar->setValue(0);
    }
    m_data = std::move(data);
    m_isOutdated = true;
    m_layout.cancel();
    lightCase(m_hovered);
    invalidate();
}

void ChartView::lightCase(std::optional<std::size_t> result)
{
    std::set<std::size_t> lit;
    const std::vector<Entry>& entries = m_data->entries;
    if (const auto chosen = std::ranges::find(entries, result, &Entry::result);
        chosen != entries.end() && !m_data->isOfOneCase()) {
        for (const Entry& entry : entries) {
            if (entry.caseIndex == chosen->caseIndex && entry.pass == chosen->pass)
                lit.insert(entry.result);
        }
    }
    if (std::exchange(m_lit, lit) != lit)
        update();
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
    scrollToSelection();
}

void ChartView::scrollToSelection()
{
    if (!m_selected || drawing().overflow <= 0)
        return;
    if (const std::vector<QRectF> boxes = drawing().boxesOf(*m_selected); !boxes.empty()) {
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

const Drawing& ChartView::drawing()
{
    // A widget that was never shown gets no resize events.
    if (m_isStale || m_laidOutSize != size() * devicePixelRatioF())
        layOut();
    return m_scene.drawing();
}

void ChartView::layOut()
{
    m_isStale = false;
    m_laidOutSize = size() * devicePixelRatioF();
    const Canvas canvas{
        .size = size(), .theme = Theme::of(palette()), .font = font(), .zoom = m_zoom, .zoomAcross = m_zoomAcross};
    const auto draw = [canvas, data = m_data, hidden = m_hidden, ratio = devicePixelRatioF()] {
        if (data->entries.empty())
            return Drawing{canvas.size, canvas.theme};
        if (hidden.empty())
            return withContentImage(drawChart(*data, canvas), ratio);
        ChartData narrowed = *data;
        narrowed.hidden = hidden;
        return withContentImage(drawChart(narrowed, canvas), ratio);
    };
    m_layout.run(m_data->entries.size(), draw,
                 [this, isDeferred = m_data->entries.size() > mostResultsAtOnce](std::shared_ptr<const Drawing> drawn) {
                     m_scene.setDrawing(std::move(drawn));
                     m_isOutdated = false;
                     placeControls();
                     emit laidOut(m_scene.drawing().scale.logarithmic);
                     if (isDeferred)
                         update();
                 });
}

void ChartView::invalidate()
{
    m_isStale = true;
    update();
}

void ChartView::placeControls()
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
    painter.fillRect(rect(), palette().base());
    if (!m_scene.drawing().size.isEmpty())
        m_scene.paint(painter, {static_cast<double>(m_scrollBar->value()), m_selected, true, m_lit});
    if (m_data->entries.empty()) {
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
