#include "app/charts/layout/chart_frame.h"

#include "app/charts/data/chart_wording.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

constexpr double margin = 10;
constexpr double gap = 6;
constexpr double smallestPlot = 40;
constexpr double uprightHeight = 340;
constexpr double scatterHeight = 400;
constexpr double rowsHeight = 170;
constexpr double scrollBarWidth = 14;
constexpr std::size_t longLegend = 6;
constexpr std::size_t vastLegend = 24;

ValueScale zoomed(Range range, bool logarithmic, std::optional<Range> zoom)
{
    if (!zoom)
        return {range, logarithmic};
    // A zoom made on a linear axis may reach down to zero.
    const double floor = logarithmic ? std::min(range.low, zoom->high / 10) : 0;
    return {{zoom->low > 0 ? zoom->low : floor, zoom->high}, logarithmic};
}

AxisLabel labelOf(const ChartData& data)
{
    return {axisTitle(data.options.measure, data.isPerExample), data.options.measure};
}

/// A long legend that only repeats the axis's labels is of use on screen, where it switches series, but not on paper.
std::vector<LegendKey> withoutRepetition(const FramePlan& plan)
{
    std::set<QString> labels;
    for (const Category& category : plan.categories)
        labels.insert({category.label, category.section});
    std::vector<LegendKey> keys = plan.legend;
    std::erase_if(keys, [&](const LegendKey& key) { return !key.essential && labels.contains(key.label); });
    return plan.legend.size() - keys.size() > longLegend ? keys : plan.legend;
}

ValueScale chooseScale(const FramePlan& plan, const ChartOptions& options, const Canvas& canvas, double headroom)
{
    const bool logarithmic =
        options.scale == AxisScale::Automatic ? deservesLogScale(plan.values) : options.scale == AxisScale::Log;
    Range extent{std::min(plan.values.low, plan.extent.low), std::max(plan.values.high, plan.extent.high)};
    if (options.measure == Measure::SpeedUp)
        extent.include(1);
    return zoomed(axisRange(extent, logarithmic, plan.fromZero, std::min(headroom, 0.4)), logarithmic, canvas.zoom);
}

} // namespace

ChartFrame::ChartFrame(const ChartData& data, const Canvas& canvas, QString remarkRoom)
    : m_data(data),
      m_canvas(canvas),
      m_type(canvas.font, canvas.theme),
      m_drawing{.size = canvas.size, .theme = canvas.theme},
      m_remarkRoom(std::move(remarkRoom))
{
}

Plot ChartFrame::layOut(const FramePlan& plan)
{
    const QRectF room = layOutSurround(m_canvas.forExport ? withoutRepetition(plan) : plan.legend,
                                       readingText(m_data.options.measure), plan.caption);
    if (!layOutUpright(plan, room))
        layOutHorizontal(plan, room);

    Plot plot(m_drawing, m_bands, m_type.small);
    if (m_data.options.measure == Measure::SpeedUp && !plan.values.isEmpty())
        plot.addGuide(1);
    return plot;
}

ScatterPlot ChartFrame::layOut(const ScatterPlan& plan)
{
    const QRectF room = layOutSurround(plan.legend, plan.reading, plan.caption);
    const double axisHeight = horizontalAxisHeight(m_type.body);
    const double height = m_canvas.forExport ? exportPlotHeight(scatterHeight)
                                             : std::floor(std::max(smallestPlot, room.height() - axisHeight));
    const ValueScale y = zoomed(plan.y.range, plan.y.logarithmic, m_canvas.zoom);
    // Zooming out would otherwise count rounds without end.
    ValueScale x = zoomed(plan.x.range, plan.x.logarithmic, m_canvas.zoomAcross);
    if (!x.logarithmic && x.range.high > plan.x.range.high)
        x.range = {x.range.low < plan.x.range.high ? x.range.low : plan.x.range.low, plan.x.range.high};
    const double left = std::ceil(room.left() + uprightAxisWidth(y, plan.y.label, height, m_type.body));
    ScatterPlot plot(m_drawing, {left, room.top(), room.right() - left, height}, x, y);
    addUprightAxis(m_drawing, plan.y.label, room.left(), height, m_type.body);
    plan.addXAxis(m_drawing, plan.x.label, m_type.body);
    m_bottom = m_drawing.plot.bottom() + axisHeight;
    return plot;
}

Grid ChartFrame::layOut(const GridPlan& plan)
{
    QRectF room = layOutSurround(plan.legend, readingText(m_data.options.measure), plan.caption);
    if (m_canvas.forExport)
        room.setHeight(m_canvas.plotHeight.value_or(0));
    else
        room.adjust(0, 0, -scrollBarWidth, 0);
    CellGrid grid = layOutCells(plan.rows, plan.columns, plan.cellSize, room, m_type);
    const double inView = m_canvas.forExport ? grid.length : std::max(smallestPlot, room.height() - grid.headHeight);
    m_drawing.plot = {grid.left, room.top() + grid.headHeight, room.right() - grid.left, std::min(grid.length, inView)};
    m_drawing.hasValueAxis = false;
    m_drawing.overflow = grid.length - m_drawing.plot.height();
    m_drawing.surround.texts.insert(m_drawing.surround.texts.end(), grid.head.texts.begin(), grid.head.texts.end());
    m_drawing.content = std::move(grid.marks);
    m_bottom = m_drawing.plot.bottom();
    return {m_drawing, std::move(grid.cells)};
}

void ChartFrame::explain(const ScatterPlan& plan, const QString& explanation)
{
    QRectF room = layOutSurround(plan.legend, {}, {});
    const TextBlock block = m_type.body.wrap(explanation, std::min(room.width(), 36 * m_type.body.lineHeight()));
    if (m_canvas.forExport)
        room.setHeight(block.size.height() + 2 * smallestPlot);
    const double top = std::max(room.top(), room.center().y() - block.size.height() / 2);
    m_type.body.inColor(theme().muted).place(m_drawing.surround, block, {room.center().x(), top}, Qt::AlignHCenter);
    m_bottom = room.bottom();
}

QRectF ChartFrame::layOutSurround(const std::vector<LegendKey>& legend, const QString& reading, const QString& caption)
{
    m_caption = caption;
    const double top = addHeader(legend, reading);
    const double captionHeight = m_type.small.wrap(m_caption + u' ' + m_remarkRoom, textWidth()).size.height();
    return {margin, top, textWidth(), m_canvas.size.height() - top - captionHeight - 2 * gap};
}

double ChartFrame::addHeader(const std::vector<LegendKey>& legend, const QString& reading)
{
    const TextStyle subtitleStyle = m_type.body.inColor(theme().muted);
    const TextBlock title = m_type.title.wrap(m_data.title, textWidth());
    const TextBlock subtitle = subtitleStyle.wrap(subtitleText(m_data, reading), textWidth());
    m_type.title.place(m_drawing.surround, title, {margin, margin}, Qt::AlignLeft);
    double bottom = margin + title.size.height();

    // A window is short of height, so there the subtitle shares the title's line where it can.
    const double indent = title.size.width() + 2 * gap;
    if (!m_canvas.forExport && title.lines.size() == 1 && indent + subtitle.size.width() <= textWidth()) {
        subtitleStyle.place(m_drawing.surround, subtitle, {margin + indent, bottom - subtitle.size.height()},
                            Qt::AlignLeft);
    } else {
        subtitleStyle.place(m_drawing.surround, subtitle, {margin, bottom + 2}, Qt::AlignLeft);
        bottom += 2 + subtitle.size.height();
    }

    std::vector<LegendKey> keys = legend;
    if (m_canvas.forExport)
        std::erase_if(keys, [&](const LegendKey& key) { return m_data.hidden.contains(key.label); });
    const double height = m_canvas.forExport ? std::numeric_limits<double>::max() : m_canvas.size.height() * 0.16;
    const TextStyle style = keys.size() > vastLegend ? m_type.small.inColor(theme().text) : m_type.body;
    bottom += gap + addLegend(m_drawing, keys, m_data.hidden, {margin, bottom + gap, textWidth(), height}, style);
    return std::ceil(bottom + 2 * gap);
}

bool ChartFrame::layOutUpright(const FramePlan& plan, const QRectF& room)
{
    const AxisLabel label = labelOf(m_data);
    const double roughHeight =
        m_canvas.forExport ? exportPlotHeight(uprightHeight) : std::max(smallestPlot, room.height() * 0.7);
    m_drawing.scale = chooseScale(plan, m_data.options, m_canvas, plan.headroom.height() / roughHeight);
    const double left = std::ceil(room.left() + uprightAxisWidth(m_drawing.scale, label, roughHeight, m_type.body));
    std::optional<CategoryAxis> axis = layOutColumns(plan.categories, left, room.right(), plan.columnWidth, m_type);
    if (!axis || (!m_canvas.forExport && !plan.categories.empty() && axis->depth > room.height() * 0.4))
        return false;

    const double height =
        m_canvas.forExport ? exportPlotHeight(uprightHeight) : std::max(smallestPlot, room.height() - axis->depth);
    const QRectF plot(left, room.top(), room.right() - left, std::floor(height));
    m_drawing.plot = plot;
    m_drawing.scale.start = plot.bottom();
    m_drawing.scale.end = plot.top();
    // Without values, an axis would only make up figures.
    if (!plan.values.isEmpty())
        addUprightAxis(m_drawing, label, room.left(), roughHeight, m_type.body);

    for (Text& text : axis->marks.texts)
        text.box.translate(0, plot.bottom());
    for (Line& line : axis->marks.lines)
        line.line.translate(0, plot.bottom());
    m_drawing.content = std::move(axis->marks);
    m_bands = std::move(axis->bands);
    m_bottom = plot.bottom() + axis->depth;
    return true;
}

void ChartFrame::layOutHorizontal(const FramePlan& plan, const QRectF& room)
{
    // The reader of a long page should not have to go to its end for the scale.
    const bool isLong = m_canvas.forExport && plan.rowHeight * static_cast<double>(plan.categories.size()) > 700;
    const double axisHeight = horizontalAxisHeight(m_type.body);
    QRectF rows =
        room.adjusted(0, isLong ? m_type.body.lineHeight() : 0, m_canvas.forExport ? -gap : -scrollBarWidth, 0);
    rows.setHeight(m_canvas.forExport ? exportPlotHeight(rowsHeight)
                                      : std::max(smallestPlot, room.height() - axisHeight));
    CategoryAxis axis = layOutRows(plan.categories, rows, plan.rowHeight, m_type);
    if (m_canvas.plotHeight && axis.length > rows.height())
        axis = layOutRows(plan.categories, rows, plan.rowHeight - plan.rowSlack, m_type);

    QRectF plot = rows.adjusted(std::ceil(axis.depth), 0, 0, 0);
    if (m_canvas.forExport)
        plot.setHeight(axis.length);
    m_drawing.plot = plot;
    m_drawing.horizontal = true;
    m_drawing.overflow = std::max(0.0, axis.length - plot.height());
    m_drawing.scale = chooseScale(plan, m_data.options, m_canvas, plan.headroom.width() / plot.width());
    m_drawing.scale.start = plot.left();
    m_drawing.scale.end = plot.right();
    if (!plan.values.isEmpty())
        addHorizontalAxis(m_drawing, labelOf(m_data), isLong, m_type.body);
    // Headings span labels and plot alike, so the plot's left edge would strike them through.
    if (!axis.marks.panels.empty())
        std::erase_if(m_drawing.surround.lines, [&](const Line& each) { return each.line.p2() == plot.topLeft(); });

    m_drawing.content = std::move(axis.marks);
    m_bands = std::move(axis.bands);
    m_bottom = plot.bottom() + axisHeight;
}

Drawing ChartFrame::finish()
{
    QString smallPrint = m_caption + u' ' + m_remark;
    if (m_canvas.forExport)
        smallPrint += u'\n' + m_data.footer;
    const TextBlock block = m_type.small.wrap(smallPrint, textWidth());
    const double top = m_bottom + (m_canvas.forExport ? 2 * gap : gap);
    m_type.small.place(m_drawing.surround, block, {margin, top}, Qt::AlignLeft);
    if (m_canvas.forExport)
        m_drawing.size.setHeight(std::ceil(top + block.size.height() + margin));
    return std::move(m_drawing);
}

double ChartFrame::exportPlotHeight(double usual) const
{
    return m_canvas.plotHeight.value_or(std::min(usual, std::floor(m_canvas.size.width() * 0.55)));
}

double ChartFrame::textWidth() const
{
    return m_canvas.size.width() - 2 * margin;
}

} // namespace layerbench
