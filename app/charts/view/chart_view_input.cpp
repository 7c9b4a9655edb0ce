/// How ChartView answers the mouse and the keyboard.
#include "app/charts/kinds/chart_kinds.h"
#include "app/charts/view/chart_view.h"

#include <QApplication>
#include <QMenu>
#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>

#include <algorithm>

namespace layerbench {
namespace {

/// The values between two pixels, or nothing beyond the limits where ticks could no longer be told apart, or would no
/// longer be numbers.
std::optional<Range> rangeBetween(const ValueScale& scale, double from, double to)
{
    Range range;
    range.include(std::max(0.0, scale.value(from)));
    range.include(std::max(0.0, scale.value(to)));
    const bool isSound = range.high > range.low * 1.0001 && range.high > 1e-12 && range.high < 1e24;
    return isSound ? std::optional(range) : std::nullopt;
}

} // namespace

std::optional<Hit> ChartView::hitAt(QPointF point)
{
    if (!drawing().plot.adjusted(-4, -4, 4, 4).contains(point) || m_isOutdated)
        return std::nullopt;
    return drawing().hitAt(point + QPointF(0, m_scrollBar->value()));
}

std::optional<QString> ChartView::toggleAt(QPointF point)
{
    for (const Toggle& toggle : drawing().toggles) {
        if (toggle.box.contains(point))
            return toggle.label;
    }
    return std::nullopt;
}

QString ChartView::tooltipAt(QPointF point)
{
    if (const std::optional<Hit> hit = hitAt(point))
        return tooltipText(*m_data, *std::ranges::find(m_data->entries, hit->result, &Entry::result), hit->sample);
    return toggleAt(point) ? tr("Click to hide or show") : QString();
}

QRectF ChartView::dragBand()
{
    const QRectF& plot = drawing().plot;
    const QRectF dragged = QRectF(*m_pressedAt, *m_draggedTo).normalized();
    bool keepsWidth = !drawing().horizontal;
    bool keepsHeight = drawing().horizontal;
    if (drawing().across) {
        // A drag along one of two axes leaves the other as it is.
        constexpr double slip = 8;
        keepsWidth = dragged.width() < slip;
        keepsHeight = dragged.height() < slip;
    }
    const QRectF& wide = keepsWidth ? plot : dragged;
    const QRectF& high = keepsHeight ? plot : dragged;
    return plot & QRectF(wide.left(), high.top(), wide.width(), high.height());
}

void ChartView::toggleSeries(const QString& label)
{
    if (m_hidden.erase(label) == 0)
        m_hidden.insert(label);
    invalidate();
}

void ChartView::zoomTo(const QRectF& area)
{
    const Drawing& shown = drawing();
    const auto hasValues = [](const Entry& entry) { return entry.values.has_value(); };
    if (std::ranges::none_of(m_data->entries, hasValues) || shown.plot.isEmpty() || !shown.hasValueAxis)
        return;
    const std::optional<Range> values = shown.horizontal ? rangeBetween(shown.scale, area.left(), area.right())
                                                         : rangeBetween(shown.scale, area.top(), area.bottom());
    const std::optional<Range> across =
        shown.across ? rangeBetween(*shown.across, area.left(), area.right()) : std::nullopt;
    if (!values || (shown.across && !across))
        return;
    m_zoom = values;
    m_zoomAcross = across;
    invalidate();
}

QPointF ChartView::zoomCenter()
{
    const Drawing& shown = drawing();
    const auto entry = std::ranges::find(m_data->entries, m_selected, &Entry::result);
    if (entry == m_data->entries.end() || !entry->values)
        return shown.plot.center();
    if (shown.across) {
        const std::vector<QRectF> boxes = shown.boxesOf(entry->result);
        return boxes.empty() ? shown.plot.center() : boxes[boxes.size() / 2].center();
    }
    const std::optional<double> value = m_data->valueOf(*entry, m_data->options.statistic.value_or(Statistic::Median));
    const double pixel = shown.scale.pixel(value.value_or(entry->values->typical()));
    return {pixel, pixel};
}

void ChartView::zoomBy(double factor)
{
    const QRectF& plot = drawing().plot;
    const QPointF middle = zoomCenter();
    zoomTo({middle + (plot.topLeft() - middle) / factor, plot.size() / factor});
}

void ChartView::select(std::size_t result)
{
    setSelectedResult(result);
    emit resultClicked(result);
}

void ChartView::stepSelection(int step)
{
    const std::vector<std::size_t> results = drawing().results();
    if (results.empty() || m_isOutdated)
        return;
    const auto current = std::ranges::find(results, m_selected);
    const std::ptrdiff_t next = current == results.end() ? 0 : current - results.begin() + step;
    select(results[std::clamp<std::ptrdiff_t>(next, 0, std::ssize(results) - 1)]);
}

void ChartView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return;
    if (const std::optional<QString> label = toggleAt(event->position()))
        toggleSeries(*label);
    else if (drawing().plot.adjusted(-4, -4, 4, 4).contains(event->position()))
        m_pressedAt = event->position();
}

void ChartView::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF point = event->position();
    if (m_pressedAt) {
        const bool isFar = (point - *m_pressedAt).manhattanLength() >= QApplication::startDragDistance();
        if (drawing().hasValueAxis && (m_draggedTo || isFar)) {
            m_draggedTo = point;
            update();
        }
        return;
    }
    const std::optional<Hit> hit = hitAt(point);
    hover(hit ? std::optional(hit->result) : std::nullopt);
    setCursor(toggleAt(point) || hit ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (QToolTip::isVisible())
        QToolTip::showText(event->globalPosition().toPoint(), tooltipAt(point), this);
}

void ChartView::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || !m_pressedAt)
        return;
    const std::optional<QRectF> band = m_draggedTo ? std::optional(dragBand()) : std::nullopt;
    m_pressedAt.reset();
    m_draggedTo.reset();
    update();
    if (!band) {
        if (const std::optional<Hit> hit = hitAt(event->position()))
            select(hit->result);
    } else if (std::min(band->width(), band->height()) >= 4) {
        zoomTo(*band);
    }
}

void ChartView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return;
    if (const std::optional<Hit> hit = hitAt(event->position()))
        emit resultActivated(hit->result);
    else if (const std::optional<QString> label = toggleAt(event->position()))
        toggleSeries(*label);
    else
        resetZoom();
}

void ChartView::hover(std::optional<std::size_t> result)
{
    if (std::exchange(m_hovered, result) == result)
        return;
    lightCase(result);
    emit resultHovered(result);
}

void ChartView::leaveEvent(QEvent* /*event*/)
{
    hover(std::nullopt);
}

void ChartView::wheelEvent(QWheelEvent* event)
{
    // Called directly, since a sent event that the scroll bar ignores would come back here.
    if (drawing().overflow > 0)
        static_cast<QObject*>(m_scrollBar)->event(event);
    else
        event->ignore();
}

void ChartView::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key == Qt::Key_Right || key == Qt::Key_Down)
        stepSelection(1);
    else if (key == Qt::Key_Left || key == Qt::Key_Up)
        stepSelection(-1);
    else if (key == Qt::Key_PageDown || key == Qt::Key_PageUp || key == Qt::Key_Home || key == Qt::Key_End)
        static_cast<QObject*>(m_scrollBar)->event(event);
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal)
        zoomBy(1.5);
    else if (key == Qt::Key_Minus && isZoomed())
        zoomBy(1 / 1.5);
    else if ((key == Qt::Key_0 || key == Qt::Key_Escape) && isZoomed())
        resetZoom();
    else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && m_selected)
        emit resultActivated(*m_selected);
    else
        QWidget::keyPressEvent(event);
}

void ChartView::contextMenuEvent(QContextMenuEvent* event)
{
    if (m_data->entries.empty())
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Zoom &in"), this, [this] { zoomBy(1.5); });
    menu->addAction(tr("&Reset zoom"), this, &ChartView::resetZoom)->setEnabled(isZoomed());
    QAction* showAll = menu->addAction(tr("Show &all series"), this, [this] {
        m_hidden.clear();
        invalidate();
    });
    showAll->setEnabled(!m_hidden.empty());
    menu->addSeparator();
    constexpr std::size_t mostOffered = 200;
    const std::span<const Toggle> toggles = drawing().toggles;
    for (const Toggle& toggle : toggles.first(std::min(toggles.size(), mostOffered))) {
        const QString text = QString(toggle.label).replace(u'&', QStringLiteral("&&"));
        QAction* action = menu->addAction(text, this, [this, label = toggle.label] { toggleSeries(label); });
        action->setCheckable(true);
        action->setChecked(!m_hidden.contains(toggle.label));
    }
    menu->popup(event->globalPos());
}

} // namespace layerbench
