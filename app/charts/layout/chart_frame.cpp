#include "app/charts/layout/chart_frame.h"

#include "app/charts/data/chart_wording.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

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

AxisLabel labelOf(const FramePlan& plan, const ChartData& data)
{
    return plan.axis ? plan.axis->label
                     : AxisLabel{axisTitle(data.options.measure, data.isPerExample), data.options.measure};
}

/// A long legend that only repeats the axis's labels is of use on screen, where it switches series, but not on paper.
std::vector<LegendKey> withoutRepetition(const FramePlan& plan, bool isBare)
{
    std::set<QString> labels;
    for (const Category& category : plan.categories)
        labels.insert({category.label, category.section});
    std::vector<LegendKey> keys = plan.legend;
    std::erase_if(keys, [&](const LegendKey& key) { return !key.essential && labels.contains(key.label); });
    return isBare || plan.legend.size() - keys.size() > longLegend ? keys : plan.legend;
}

ValueScale chooseScale(const FramePlan& plan, const ChartOptions& options, const Canvas& canvas, double headroom)
{
    if (plan.axis)
        return zoomed(plan.axis->range, plan.axis->logarithmic, canvas.zoom);
    const bool logarithmic = isLogarithmic(options.scale, plan.values);
    Range extent{std::min(plan.values.low, plan.extent.low), std::max(plan.values.high, plan.extent.high)};
    if (options.measure == Measure::SpeedUp)
        extent.include(1);
    return zoomed(axisRange(extent, logarithmic, plan.fromZero, std::min(headroom, 0.4)), logarithmic, canvas.zoom);
}

} // namespace

bool isLogarithmic(AxisScale scale, Range values)
{
    return scale == AxisScale::Automatic ? deservesLogScale(values) : scale == AxisScale::Log;
}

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
    const QRectF room =
        layOutSurround(m_canvas.forExport ? withoutRepetition(plan, m_data.options.style.isBare) : plan.legend,
                       plan.axis ? QString() : readingText(m_data.options.measure), plan.caption);
    const bool rowsWouldScroll = plan.rowHeight * static_cast<double>(plan.categories.size()) > room.height();
    const bool maySlim = plan.slimColumnWidth > 0 && rowsWouldScroll && !m_canvas.forExport;
    if (!layOutUpright(plan, room, Columns::Roomy) && !(maySlim && layOutUpright(plan, room, Columns::Slim)))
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
    const double left = std::ceil(room.left() + uprightAxisWidth(y, upright(plan.y.label), height, m_type.body));
    ScatterPlot plot(m_drawing, {left, room.top(), room.right() - left, height}, x, y);
    addUprightAxis(m_drawing, upright(plan.y.label), room.left(), height, m_type.body);
    plan.addXAxis(m_drawing, under(plan.x.label), m_type.body);
    m_bottom = m_drawing.plot.bottom() + axisHeight;
    return plot;
}

Grid ChartFrame::layOut(const GridPlan& plan)
{
    QRectF room = layOutSurround(plan.legend, readingText(m_data.options.measure), plan.caption);
    if (m_canvas.forExport)
        room.setHeight(m_canvas.plotHeight.value_or(leastPlotHeight()));
    else
        room.adjust(0, 0, -scrollBarWidth, 0);
    CellGrid grid =
        layOutCells(plan.rows, plan.columns, plan.cellSize, room.adjusted(rowsTitle().size.height(), 0, 0, 0), m_type);
    const double inView = m_canvas.forExport ? grid.length : std::max(smallestPlot, room.height() - grid.headHeight);
    m_drawing.plot = {grid.left, room.top() + grid.headHeight, room.right() - grid.left, std::min(grid.length, inView)};
    m_drawing.hasValueAxis = false;
    m_drawing.overflow = grid.length - m_drawing.plot.height();
    m_drawing.surround.texts.insert(m_drawing.surround.texts.end(), grid.head.texts.begin(), grid.head.texts.end());
    m_drawing.content = std::move(grid.marks);
    m_bottom = m_drawing.plot.bottom();
    addRowsTitle(room);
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
    m_subtitle = subtitleText(m_data, reading);
    m_top = addKeys(legend, m_data.options.style.isBare ? margin() : addTitles() + gap);
    const double captionHeight = m_type.small.wrap(m_caption + u' ' + m_remarkRoom, textWidth()).size.height();
    return {margin(), m_top, textWidth(), m_canvas.size.height() - m_top - captionHeight - 2 * gap};
}

/// Returns their bottom.
double ChartFrame::addTitles()
{
    const TextStyle subtitleStyle = m_type.body.inColor(theme().muted);
    const TextBlock title = m_type.title.wrap(m_data.title, textWidth());
    const TextBlock subtitle = subtitleStyle.wrap(m_subtitle, textWidth());
    m_type.title.place(m_drawing.surround, title, {margin(), margin()}, Qt::AlignLeft);
    double bottom = margin() + title.size.height();

    // A window is short of height, so there the subtitle shares the title's line where it can.
    const double indent = title.size.width() + 2 * gap;
    if (!m_canvas.forExport && title.lines.size() == 1 && indent + subtitle.size.width() <= textWidth()) {
        subtitleStyle.place(m_drawing.surround, subtitle, {margin() + indent, bottom - subtitle.size.height()},
                            Qt::AlignLeft);
    } else {
        subtitleStyle.place(m_drawing.surround, subtitle, {margin(), bottom + 2}, Qt::AlignLeft);
        bottom += 2 + subtitle.size.height();
    }

    return bottom;
}

/// Returns the top of the plot.
double ChartFrame::addKeys(const std::vector<LegendKey>& legend, double top)
{
    std::vector<LegendKey> keys = legend;
    if (m_canvas.forExport)
        std::erase_if(keys, [&](const LegendKey& key) { return m_data.hidden.contains(key.label); });
    const double height = m_canvas.forExport ? std::numeric_limits<double>::max() : m_canvas.size.height() * 0.16;
    const TextStyle style =
        keys.size() > vastLegend || m_data.options.style.isBare ? m_type.small.inColor(theme().text) : m_type.body;
    const double bottom = top + addLegend(m_drawing, keys, m_data.hidden, {margin(), top, textWidth(), height}, style);
    // The topmost tick's label reaches above the plot.
    return std::ceil(bottom + (m_data.options.style.isBare ? m_type.body.lineHeight() / 2 : 2 * gap));
}

AxisLabel ChartFrame::upright(AxisLabel label) const
{
    if (const QString& own = m_data.options.style.yLabel; !own.isEmpty()) {
        label.title = own;
        label.isUsersOwn = true;
    }
    return label;
}

AxisLabel ChartFrame::under(AxisLabel label)
{
    m_hasRowForTitle = true;
    if (!m_data.options.style.xLabel.isEmpty())
        label.title.clear();
    return label;
}

TextBlock ChartFrame::rowsTitle() const
{
    return m_type.body.wrap(m_data.options.style.yLabel, exportPlotHeight(rowsHeight));
}

void ChartFrame::addRowsTitle(const QRectF& room)
{
    const TextBlock title = rowsTitle();
    const double middle = std::max(m_drawing.plot.center().y(), room.top() + title.size.width() / 2);
    double x = room.left() + m_type.body.lineHeight() / 2;
    for (const QString& line : title.lines) {
        m_drawing.surround.texts.push_back(m_type.body.centered(line, {x, middle}, true));
        x += m_type.body.lineHeight();
    }
    m_bottom = std::max(m_bottom, middle + title.size.width() / 2);
}

void ChartFrame::addTitleUnder()
{
    const TextBlock title = m_type.body.wrap(m_data.options.style.xLabel, textWidth());
    if (title.lines.isEmpty())
        return;
    const double reach = title.size.width() / 2 + margin();
    const double x = std::max(reach, std::min(m_drawing.plot.center().x(), m_canvas.size.width() - reach));
    m_bottom += m_hasRowForTitle ? -m_type.body.lineHeight() : gap / 2;
    m_type.body.place(m_drawing.surround, title, {x, m_bottom}, Qt::AlignHCenter);
    m_bottom += title.size.height();
}

bool ChartFrame::layOutUpright(const FramePlan& plan, const QRectF& room, Columns columns)
{
    const AxisLabel label = upright(labelOf(plan, m_data));
    const double roughHeight =
        m_canvas.forExport ? exportPlotHeight(uprightHeight) : std::max(smallestPlot, room.height() * 0.7);
    m_drawing.scale = chooseScale(plan, m_data.options, m_canvas, plan.headroom.height() / roughHeight);
    const double left = std::ceil(room.left() + uprightAxisWidth(m_drawing.scale, label, roughHeight, m_type.body));
    std::optional<CategoryAxis> axis =
        layOutColumns(plan.categories, left, room.right(),
                      columns == Columns::Slim ? plan.slimColumnWidth : plan.columnWidth, m_type, columns);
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
    for (std::size_t index = 1; columns == Columns::Slim && index < axis->bands.size(); ++index) {
        const double x = axis->bands[index].center - axis->bands[index].thickness / 2;
        axis->marks.guides.push_back({{x, plot.top(), x, plot.bottom()}, {theme().grid}});
    }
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
    QRectF rows = room.adjusted(rowsTitle().size.height(), isLong ? m_type.body.lineHeight() : 0,
                                m_canvas.forExport ? -gap : -scrollBarWidth, 0);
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
        addHorizontalAxis(m_drawing, under(labelOf(plan, m_data)), isLong, m_type.body);
    // Headings span labels and plot alike, so the plot's left edge would strike them through.
    if (!axis.marks.panels.empty())
        std::erase_if(m_drawing.surround.lines, [&](const Line& each) { return each.line.p2() == plot.topLeft(); });

    m_drawing.content = std::move(axis.marks);
    m_bands = std::move(axis.bands);
    m_bottom = plot.bottom() + axisHeight;
    addRowsTitle(room);
}

QString ChartFrame::wholeCaption() const
{
    constexpr qsizetype mostSpelledOut = 12;
    QStringList lines{m_data.title, m_subtitle, m_caption + u' ' + m_remark};
    if (!m_data.isOfOneCase() && m_data.cases.size() <= mostSpelledOut && m_data.pattern.isEmpty())
        lines << Charts::tr("Cases: %1.").arg(m_data.cases.join(QStringLiteral("; ")));
    lines << m_data.footer;
    std::ranges::transform(lines, lines.begin(), [](const QString& line) { return line.trimmed(); });
    lines.removeAll(QString());
    return lines.join(u'\n');
}

Drawing ChartFrame::finish()
{
    const FigureStyle& style = m_data.options.style;
    addTitleUnder();
    m_drawing.caption = wholeCaption();
    if (!style.isBare) {
        QString smallPrint = m_caption + u' ' + m_remark;
        if (m_canvas.forExport)
            smallPrint += u'\n' + m_data.footer;
        const TextBlock block = m_type.small.wrap(smallPrint, textWidth());
        m_bottom += m_canvas.forExport ? 2 * gap : gap;
        m_type.small.place(m_drawing.surround, block, {margin(), m_bottom}, Qt::AlignLeft);
        m_bottom += block.size.height();
    }
    if (m_canvas.forExport)
        m_drawing.size.setHeight(std::ceil(m_bottom + margin()));
    for (Marks* marks : {&m_drawing.surround, &m_drawing.content}) {
        for (Bar& bar : style.hasPatterns ? std::span<Bar>() : marks->bars)
            bar.look = theme().flat(bar.look);
    }
    return std::move(m_drawing);
}

double ChartFrame::exportPlotHeight(double usual) const
{
    return m_canvas.plotHeight.value_or(
        std::floor(std::max(leastPlotHeight(), std::min(usual, m_canvas.size.width() * 0.55))));
}

/// However long its legend, a bare figure is mostly plot.
double ChartFrame::leastPlotHeight() const
{
    return m_data.options.style.isBare ? 3.6 * m_top : 0;
}

double ChartFrame::margin() const
{
    return m_data.options.style.isBare ? 2 : 10;
}

double ChartFrame::textWidth() const
{
    return m_canvas.size.width() - 2 * margin();
}

} // namespace layerbench
