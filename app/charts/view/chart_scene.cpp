#include "app/charts/view/chart_scene.h"

#include "app/charts/view/glyphs.h"

#include <QCategoryAxis>
#include <QChart>
#include <QCoreApplication>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLegend>
#include <QPainter>
#include <QThread>

#include <algorithm>
#include <cmath>
#include <map>

namespace layerbench {
namespace {

void paintLines(QPainter& painter, const std::vector<Line>& lines, const QRectF& visible)
{
    for (const auto& [line, stroke, result] : lines) {
        if (std::max(line.y1(), line.y2()) < visible.top() || std::min(line.y1(), line.y2()) > visible.bottom())
            continue;
        painter.setPen(QPen(stroke.color, stroke.width, stroke.style, Qt::FlatCap));
        painter.drawLine(line);
    }
}

void paintText(QPainter& painter, const Text& text)
{
    const double angle = text.turned ? -90 : text.tilt;
    QRectF box = text.box;
    if (angle != 0) {
        painter.save();
        painter.translate(box.center());
        painter.rotate(angle);
        box = text.turned ? box.transposed() : box;
        box.moveCenter({});
    }
    if (text.backdrop.isValid())
        painter.fillRect(box.adjusted(-2, 1, 2, -1), text.backdrop);
    painter.setFont(text.font);
    painter.setPen(text.color);
    painter.drawText(box.topLeft() + QPointF(0, QFontMetricsF(text.font).ascent()), text.text);
    if (angle != 0)
        painter.restore();
}

void paintSprites(QPainter& painter, const std::vector<Dot>& dots)
{
    const double ratio = painter.device()->devicePixelRatioF();
    std::map<std::tuple<QRgb, int, bool, bool, double>, QImage> sprites;
    for (const Dot& dot : dots) {
        QImage& sprite = sprites[{dot.look.color.rgb(), dot.look.motif, dot.look.hollow, dot.look.isOwn, dot.diameter}];
        const int pixels = static_cast<int>(std::ceil(dot.diameter * ratio)) + 2;
        const QPointF middle = QPointF(pixels, pixels) / (2 * ratio);
        if (sprite.isNull()) {
            sprite = QImage(pixels, pixels, QImage::Format_ARGB32_Premultiplied);
            sprite.setDevicePixelRatio(ratio);
            sprite.fill(Qt::transparent);
            QPainter spritePainter(&sprite);
            spritePainter.setRenderHint(QPainter::Antialiasing);
            paintDot(spritePainter, {middle, dot.diameter, dot.look});
        }
        painter.drawImage(dot.center - middle, sprite);
    }
}

void paintMarks(QPainter& painter, const Marks& marks, const QRectF& visible, bool useSprites)
{
    for (const Bar& panel : marks.panels) {
        if (panel.box.intersects(visible))
            painter.fillRect(panel.box, panel.look.color);
    }
    paintLines(painter, marks.guides, visible);
    for (const Bar& bar : marks.bars) {
        if (bar.box.intersects(visible))
            paintBar(painter, bar);
    }
    std::vector<Dot> dots;
    std::ranges::copy_if(marks.dots, std::back_inserter(dots), [&](const Dot& dot) {
        return std::abs(dot.center.y() - visible.center().y()) < visible.height() / 2 + dot.diameter;
    });
    // Sprites snap to whole pixels, which shows in a sparse swarm.
    if (useSprites && dots.size() > 2000) {
        paintSprites(painter, dots);
    } else {
        for (const Dot& dot : dots)
            paintDot(painter, dot);
    }
    paintLines(painter, marks.lines, visible);
    for (const Text& text : marks.texts) {
        if (text.box.intersects(visible))
            paintText(painter, text);
    }
}

/// Rings around hundreds of samples would hide them, so all else fades instead. Returns whether the result has any.
bool paintSelectedSamples(QPainter& painter, const Drawing& drawing, std::size_t result)
{
    const auto isSelected = [&](const Dot& dot) { return dot.sample && dot.result == result; };
    if (std::ranges::none_of(drawing.content.dots, isSelected))
        return false;
    QColor veil = drawing.theme.background;
    veil.setAlphaF(0.55F);
    painter.fillRect(drawing.plot, veil);
    for (const Dot& dot : drawing.content.dots) {
        if (isSelected(dot))
            paintDot(painter, dot);
    }
    for (const Line& line : drawing.content.lines) {
        if (line.result == result)
            paintLines(painter, {line}, drawing.plot);
    }
    return true;
}

/// Slots are tinted. Where there are none, all else fades, and the case's points and their lines stand out.
void paintLitCase(QPainter& painter, const Drawing& drawing, const std::set<std::size_t>& results,
                  const QRectF& visible)
{
    const auto isLit = [&](std::optional<std::size_t> result) { return result && results.contains(*result); };
    if (!drawing.targets.empty()) {
        QColor tint = drawing.theme.text;
        tint.setAlphaF(0.07F);
        for (const Target& target : drawing.targets) {
            if (isLit(target.result))
                painter.fillRect(target.box, tint);
        }
        return;
    }
    Marks lit;
    std::ranges::copy_if(drawing.content.dots, std::back_inserter(lit.dots), isLit, &Dot::result);
    std::ranges::copy_if(drawing.content.guides, std::back_inserter(lit.guides), isLit, &Line::result);
    if (lit.dots.empty())
        return;
    for (Line& line : lit.guides)
        line.stroke = {QColor(line.stroke.color.rgb()), 2};
    QColor veil = drawing.theme.background;
    veil.setAlphaF(0.6F);
    painter.fillRect(drawing.plot.adjusted(0, 0, 0, drawing.overflow), veil);
    paintMarks(painter, lit, visible, true);
}

void paintSelection(QPainter& painter, const Drawing& drawing, std::size_t result)
{
    if (drawing.targets.empty() && paintSelectedSamples(painter, drawing, result))
        return;
    QColor tint = drawing.theme.highlight;
    tint.setAlphaF(0.13F);
    for (const QRectF& box : drawing.boxesOf(result)) {
        // A tint would be lost on coloured cells, and would falsify them.
        if (!drawing.hasValueAxis) {
            painter.setPen(QPen(drawing.theme.text, 2));
            painter.setBrush(Qt::NoBrush);
            painter.drawRect(box);
            painter.setPen(QPen(drawing.theme.background, 2));
            painter.drawRect(box.adjusted(2, 2, -2, -2));
            continue;
        }
        if (!drawing.targets.empty()) {
            painter.fillRect(box, tint);
            continue;
        }
        painter.setPen(QPen(drawing.theme.text, 1.5));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(box.adjusted(-3, -3, 3, 3));
    }
}

/// Qt Charts' own series are too slow for a swarm, and its labels are rich text that it elides or drops.
void paintOverGrid(QPainter& painter, const Drawing& drawing, const PaintState& state)
{
    const QRectF visible(0, state.scroll, drawing.size.width(), std::min(drawing.size.height(), state.bottom));
    painter.save();
    if (drawing.overflow > 0)
        painter.setClipRect(QRectF(0, drawing.plot.top(), drawing.size.width(), drawing.plot.height()));
    painter.translate(0, -state.scroll);
    if (drawing.contentImage.isNull())
        paintMarks(painter, drawing.content, visible, state.useSprites);
    else
        painter.drawImage(QPointF(), drawing.contentImage);
    if (!state.litResults.empty())
        paintLitCase(painter, drawing, state.litResults, visible);
    if (state.selectedResult)
        paintSelection(painter, drawing, *state.selectedResult);
    painter.restore();
    painter.save();
    paintMarks(painter, drawing.surround, {QPointF(), drawing.size}, false);
    painter.restore();
}

} // namespace

Drawing withContentImage(Drawing drawing, double pixelRatio)
{
    constexpr std::size_t mostPaintedAtOnce = 5000;
    const Marks& marks = drawing.content;
    if (drawing.overflow > 0 || marks.dots.size() + marks.guides.size() + marks.lines.size() <= mostPaintedAtOnce)
        return drawing;
    QImage image((drawing.size * pixelRatio).toSize(), QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    paintMarks(painter, marks, {QPointF(), drawing.size}, true);
    painter.end();
    drawing.contentImage = image;
    return drawing;
}

ChartScene::ChartScene() : m_scene(std::make_unique<QGraphicsScene>())
{
    m_scene->setItemIndexMethod(QGraphicsScene::NoIndex);
}

ChartScene::~ChartScene() = default;

void ChartScene::setDrawing(std::shared_ptr<const Drawing> drawing)
{
    m_drawing = std::move(drawing);
    // The grid of a removed axis stays in view until the event loop deletes it, so each drawing gets a new chart.
    m_chart.reset();
    if (m_drawing->plot.isEmpty() || !m_drawing->hasValueAxis)
        return;
    m_chart = std::make_unique<QChart>();
    m_chart->legend()->hide();
    m_chart->setBackgroundVisible(false);
    m_chart->setMargins({});
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    m_scene->addItem(m_chart.get());

    // Only a category axis takes ticks at any place. It counts pixels, so that one axis serves both scales.
    const ValueScale& scale = m_drawing->scale;
    auto* axis = new QCategoryAxis;
    axis->setRange(0, std::abs(scale.end - scale.start));
    axis->setStartValue(-1);
    for (const double value : m_drawing->gridValues)
        axis->append(QString::number(axis->count()), std::abs(scale.pixel(value) - scale.start));
    axis->setLabelsVisible(false);
    axis->setLineVisible(false);
    axis->setGridLinePen(QPen(m_drawing->theme.grid, 1));
    m_chart->addAxis(axis, m_drawing->horizontal ? Qt::AlignBottom : Qt::AlignLeft);
    m_chart->setGeometry({QPointF(), m_drawing->size});
    m_chart->setPlotArea(m_drawing->plot);
    m_chart->layout()->invalidate();
    m_chart->layout()->activate();
}

void ChartScene::paint(QPainter& painter, const PaintState& state)
{
    paintGrid(painter);
    paintOverGrid(painter, *m_drawing, state);
}

void ChartScene::paintOnce(QPainter& painter, const std::shared_ptr<const Drawing>& drawing)
{
    QCoreApplication* application = QCoreApplication::instance();
    QMetaObject::invokeMethod(
        application,
        [&] {
            ChartScene scene;
            scene.setDrawing(drawing);
            scene.paintGrid(painter);
        },
        QThread::currentThread() == application->thread() ? Qt::DirectConnection : Qt::BlockingQueuedConnection);
    paintOverGrid(painter, *drawing, {});
}

void ChartScene::paintGrid(QPainter& painter)
{
    const QRectF whole(QPointF(), m_drawing->size);
    painter.fillRect(whole, m_drawing->theme.background);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    m_scene->render(&painter, whole, whole);
}

} // namespace layerbench
