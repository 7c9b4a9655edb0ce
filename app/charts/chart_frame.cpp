#include "app/charts/chart_frame.h"

#include "app/charts/chart_wording.h"
#include "app/charts/value_axis.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

constexpr double margin = 10;
constexpr double gap = 6;
constexpr double smallestPlot = 40;
constexpr double exportPlotHeight = 340;

ValueScale chooseScale(const FramePlan& plan, const ChartOptions& options, const Canvas& canvas, double headroom)
{
    const bool logarithmic =
        options.scale == AxisScale::Automatic ? deservesLogScale(plan.values) : options.scale == AxisScale::Log;
    Range extent{std::min(plan.values.low, plan.extent.low), std::max(plan.values.high, plan.extent.high)};
    if (options.measure == Measure::SpeedUp)
        extent.include(1);
    Range range = axisRange(extent, logarithmic, plan.fromZero, std::min(headroom, 0.4));
    if (canvas.zoom) {
        // A zoom made on a linear axis may reach down to zero.
        const double floor = logarithmic ? std::min(range.low, canvas.zoom->high / 10) : 0;
        range = {canvas.zoom->low > 0 ? canvas.zoom->low : floor, canvas.zoom->high};
    }
    return {range, logarithmic};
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
    m_caption = plan.caption;
    const double top = addHeader(plan.legend);
    const double captionHeight = m_type.small.wrap(m_caption + u' ' + m_remarkRoom, textWidth()).size.height();
    const QRectF room(margin, top, textWidth(), m_canvas.size.height() - top - captionHeight - 2 * gap);
    if (!layOutUpright(plan, room))
        layOutHorizontal(plan, room);

    Plot plot(m_drawing, m_lanes, m_type.small);
    if (m_data.options.measure == Measure::SpeedUp && !plan.values.isEmpty())
        plot.addGuide(1);
    return plot;
}

double ChartFrame::addHeader(const std::vector<LegendKey>& legend)
{
    const TextStyle subtitleStyle = m_type.body.inColor(theme().muted);
    const TextBlock title = m_type.title.wrap(titleText(m_data), textWidth());
    const TextBlock subtitle = subtitleStyle.wrap(subtitleText(m_data), textWidth());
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
    bottom += gap + addLegend(m_drawing, keys, m_data.hidden, {margin, bottom + gap, textWidth(), height}, m_type.body);
    return std::ceil(bottom + 2 * gap);
}

bool ChartFrame::layOutUpright(const FramePlan& plan, const QRectF& room)
{
    const Measure measure = m_data.options.measure;
    const double roughHeight = m_canvas.forExport ? exportPlotHeight : std::max(smallestPlot, room.height() * 0.7);
    m_drawing.scale = chooseScale(plan, m_data.options, m_canvas, plan.headroom.height() / roughHeight);
    const double left = std::ceil(room.left() + uprightAxisWidth(m_drawing.scale, measure, roughHeight, m_type.body));
    std::optional<CategoryAxis> axis =
        layOutColumns(plan.categories, left, room.right(), plan.columnWidth, m_type, theme());
    if (!axis || (!m_canvas.forExport && !plan.categories.empty() && axis->depth > room.height() * 0.4))
        return false;

    const double height = m_canvas.forExport ? exportPlotHeight : std::max(smallestPlot, room.height() - axis->depth);
    const QRectF plot(left, room.top(), room.right() - left, std::floor(height));
    m_drawing.plot = plot;
    m_drawing.scale.start = plot.bottom();
    m_drawing.scale.end = plot.top();
    // Without values, an axis would only make up figures.
    if (!plan.values.isEmpty())
        addUprightAxis(m_drawing, measure, room.left(), roughHeight, m_type.body);

    for (Text& text : axis->marks.texts)
        text.box.translate(0, plot.bottom());
    for (Line& line : axis->marks.lines)
        line.line.translate(0, plot.bottom());
    m_drawing.content = std::move(axis->marks);
    m_lanes = std::move(axis->lanes);
    m_bottom = plot.bottom() + axis->depth;
    return true;
}

void ChartFrame::layOutHorizontal(const FramePlan& plan, const QRectF& room)
{
    // The reader of a long page should not have to go to its end for the scale.
    const bool isLong = m_canvas.forExport && plan.rowHeight * static_cast<double>(plan.categories.size()) > 700;
    constexpr double scrollBarWidth = 14;
    const double axisHeight = horizontalAxisHeight(m_type.body);
    QRectF rows = room.adjusted(0, isLong ? m_type.body.lineHeight() : 0, -scrollBarWidth, 0);
    rows.setHeight(m_canvas.forExport ? exportPlotHeight / 2 : std::max(smallestPlot, room.height() - axisHeight));
    CategoryAxis axis = layOutRows(plan.categories, rows, plan.rowHeight, m_type, theme());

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
        addHorizontalAxis(m_drawing, m_data.options.measure, isLong, m_type.body);

    m_drawing.content = std::move(axis.marks);
    m_lanes = std::move(axis.lanes);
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

double ChartFrame::textWidth() const
{
    return m_canvas.size.width() - 2 * margin;
}

} // namespace layerbench
