#include "app/charts/view/chart_scene.h"

#include "app/charts/view/glyphs.h"

#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLegend>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <map>

namespace layerbench {
namespace {

void paintLines(QPainter& painter, const std::vector<Line>& lines)
{
    for (const auto& [line, stroke, result] : lines) {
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
    for (const Bar& panel : marks.panels)
        painter.fillRect(panel.box, panel.look.color);
    paintLines(painter, marks.guides);
    for (const Bar& bar : marks.bars) {
        if (bar.box.intersects(visible))
            paintBar(painter, bar);
    }
    // Sprites snap to whole pixels, which shows in a sparse swarm.
    if (useSprites && marks.dots.size() > 2000) {
        paintSprites(painter, marks.dots);
    } else {
        for (const Dot& dot : marks.dots)
            paintDot(painter, dot);
    }
    paintLines(painter, marks.lines);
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
            paintLines(painter, {line});
    }
    return true;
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

} // namespace

/// Qt Charts' own series are too slow for a swarm, and its labels are rich text that it elides or drops.
class MarksItem : public QGraphicsItem
{
public:
    MarksItem(const Drawing& drawing, const PaintState& state) : m_drawing(drawing), m_state(state) {}

    void prepareForNewDrawing() { prepareGeometryChange(); }
    QRectF boundingRect() const override { return {QPointF(), m_drawing.size}; }

    void paint(QPainter* painter, const QStyleOptionGraphicsItem*, QWidget*) override
    {
        painter->save();
        if (m_drawing.overflow > 0)
            painter->setClipRect(QRectF(0, m_drawing.plot.top(), m_drawing.size.width(), m_drawing.plot.height()));
        painter->translate(0, -m_state.scroll);

        paintMarks(*painter, m_drawing.content, boundingRect().translated(0, m_state.scroll), m_state.useSprites);
        if (m_state.selectedResult)
            paintSelection(*painter, m_drawing, *m_state.selectedResult);
        painter->restore();
        paintMarks(*painter, m_drawing.surround, boundingRect(), false);
    }

private:
    const Drawing& m_drawing;
    const PaintState& m_state;
};

ChartScene::ChartScene() : m_scene(std::make_unique<QGraphicsScene>()), m_marks(new MarksItem(m_drawing, m_state))
{
    m_scene->setItemIndexMethod(QGraphicsScene::NoIndex);
    m_scene->addItem(m_marks);
}

ChartScene::~ChartScene() = default;

void ChartScene::setDrawing(Drawing drawing)
{
    m_marks->prepareForNewDrawing();
    m_drawing = std::move(drawing);
    // The grid of a removed axis stays in view until the event loop deletes it, so each drawing gets a new chart.
    m_chart.reset();
    if (m_drawing.plot.isEmpty() || !m_drawing.hasValueAxis)
        return;
    m_chart = std::make_unique<QChart>();
    m_chart->legend()->hide();
    m_chart->setBackgroundVisible(false);
    m_chart->setMargins({});
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    m_chart->setZValue(-1);
    m_scene->addItem(m_chart.get());

    // Only a category axis takes ticks at any place. It counts pixels, so that one axis serves both scales.
    const ValueScale& scale = m_drawing.scale;
    auto* axis = new QCategoryAxis;
    axis->setRange(0, std::abs(scale.end - scale.start));
    axis->setStartValue(-1);
    for (const double value : m_drawing.gridValues)
        axis->append(QString::number(axis->count()), std::abs(scale.pixel(value) - scale.start));
    axis->setLabelsVisible(false);
    axis->setLineVisible(false);
    axis->setGridLinePen(QPen(m_drawing.theme.grid, 1));
    m_chart->addAxis(axis, m_drawing.horizontal ? Qt::AlignBottom : Qt::AlignLeft);
    m_chart->setGeometry({QPointF(), m_drawing.size});
    m_chart->setPlotArea(m_drawing.plot);
    m_chart->layout()->invalidate();
    m_chart->layout()->activate();
}

void ChartScene::paint(QPainter& painter, const PaintState& state)
{
    m_state = state;
    const QRectF whole(QPointF(), m_drawing.size);
    painter.fillRect(whole, m_drawing.theme.background);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    m_scene->render(&painter, whole, whole);
}

} // namespace layerbench
