#include "app/charts/data/chart_wording.h"
#include "app/charts/data/ticks.h"
#include "app/charts/kinds/chart_kinds.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

/// The speed-ups that the legend names. The second has the full colour.
struct Steps
{
    double middle;
    double end;
    bool isExceeded = false;
};

Steps stepsFor(const ChartData& data)
{
    double farthest = 1;
    for (const Entry& entry : data.entries) {
        if (entry.speedUp)
            farthest = std::max({farthest, entry.speedUp->factor, 1 / entry.speedUp->factor});
    }
    for (const Steps steps : {Steps{1.1, 1.25}, {1.5, 2}, {2, 4}}) {
        if (farthest <= steps.end)
            return steps;
    }
    return {3, 10, farthest > 10};
}

/// Orange through grey to blue, which every kind of colour vision tells apart. Dark text is legible on all of it.
QColor heatOf(double factor, Steps steps)
{
    const auto share = static_cast<float>(std::min(1.0, std::abs(std::log(factor) / std::log(steps.end))));
    return blend(QColor(0xF0F0F0), QColor(factor > 1 ? 0x4A9BD4 : 0xE8832A), share);
}

std::vector<LegendKey> scaleKeys(Steps steps)
{
    std::vector<LegendKey> keys;
    for (const double factor : {1 / steps.end, 1 / steps.middle, 1.0, steps.middle, steps.end}) {
        const QString label = QString::number(factor, 'g', factor < 1 ? 2 : 3) + u'×';
        keys.push_back({label, LegendKey::Symbol::Swatch, {heatOf(factor, steps)}, {}, true});
    }
    if (steps.isExceeded) {
        keys.front().label.prepend(u'≤');
        keys.back().label.prepend(u'≥');
    }
    return keys;
}

bool hasChange(const ChartData& data, Change change)
{
    return std::ranges::any_of(data.entries,
                               [&](const Entry& each) { return each.speedUp && each.speedUp->change == change; });
}

/// A row per case and a column per rival of the baseline, and a last row for their geometric means.
class HeatMap
{
public:
    HeatMap(ChartFrame& frame, const ChartData& data) : m_frame(frame), m_data(data) {}

    void draw()
    {
        const TextStyle& style = m_frame.type().small;
        GridPlan plan{.legend = scaleKeys(m_steps),
                      .caption = caption(),
                      .cellSize = {3 * style.lineHeight(), style.lineHeight() + 6}};
        std::vector<const Entry*> entries;
        for (const Entry& entry : m_data.entries) {
            entries.push_back(&entry);
            if (entry.speedUp)
                plan.cellSize.rwidth() = std::max(plan.cellSize.width(),
                                                  style.widthOf(markedFigure(cellFigureOf(*entry.speedUp), entry)) + 5);
        }
        for (const Series& series : m_data.series)
            plan.columns << series.label;
        plan.rows = arrange(m_data, entries, Sharing::OnePerSeries, false);
        const std::map<std::size_t, double> means = addMeansCategory(plan.rows);

        const Grid grid = m_frame.layOut(plan);
        for (std::size_t row = 0; row < plan.rows.size(); ++row) {
            for (const Entry* entry : plan.rows[row].entries)
                addEntry(grid.drawing, grid.cells[entry->series][row], *entry);
        }
        for (const auto& [series, mean] : means)
            addCell(grid.drawing, grid.cells[series].back(), heatOf(mean, m_steps), valueText(mean, Measure::SpeedUp),
                    Theme::paper().text);
        QStringList key;
        for (const QString& gap : m_footnotes)
            key << Charts::tr("%1: %2.").arg(footnoteMark(key.size()), gap);
        m_frame.setRemark(key.join(u' '));
    }

private:
    static QString footnoteMark(qsizetype index) { return QChar(u'a' + static_cast<int>(index)); }

    QString caption() const
    {
        QStringList sentences{Charts::tr("Cells: the baseline's time over the result's.")};
        if (hasChange(m_data, Change::Undecided))
            sentences << Charts::tr("In brackets, without colour: undecided.");
        if (hasChange(m_data, Change::Unrepeated))
            sentences << (m_hasIntervals ? Charts::tr("*: no repetitions to judge by.")
                                         : Charts::tr("There are no repetitions to judge by."));
        if (m_data.hasMarked())
            sentences << Charts::tr("%1.").arg(ownKeyText(m_data));
        return (sentences << speedUpRemarks(m_data) << m_data.note).join(u' ').trimmed();
    }

    QString cellFigureOf(const SpeedUp& speedUp) const
    {
        QString figure = valueText(speedUp.factor, Measure::SpeedUp);
        if (speedUp.change == Change::Undecided)
            return u'(' + figure + u')';
        return m_hasIntervals && !speedUp.interval ? figure + u'*' : figure;
    }

    void addCell(Drawing& drawing, const QRectF& cell, const QColor& fill, const QString& text, const QColor& ink) const
    {
        const QRectF box = cell.adjusted(0.75, 0.75, -0.75, -0.75);
        if (fill.isValid()) {
            drawing.content.bars.push_back({box, {fill}});
        } else {
            drawing.content.panels.push_back({box, {m_frame.theme().grid}});
            drawing.content.panels.push_back({box.adjusted(0.75, 0.75, -0.75, -0.75), {m_frame.theme().background}});
        }
        const TextStyle& body = m_frame.type().body;
        const bool isRoomy = cell.width() > 8 * body.lineHeight() && body.widthOf(text) < cell.width() - 3;
        const TextStyle style = (isRoomy ? body : m_frame.type().small).inColor(ink);
        const TextBlock block = style.wrap(text, std::max(cell.width() - 3, style.lineHeight()));
        style.place(drawing.content, block, cell.center() - QPointF(0, block.size.height() / 2), Qt::AlignHCenter);
    }

    void addEntry(Drawing& drawing, const QRectF& cell, const Entry& entry)
    {
        const Theme& theme = m_frame.theme();
        drawing.targets.push_back({cell, entry.result});
        if (const std::optional<SpeedUp>& speedUp = entry.speedUp) {
            const bool isPlain = speedUp->change == Change::Undecided;
            addCell(drawing, cell, isPlain ? QColor() : heatOf(speedUp->factor, m_steps),
                    markedFigure(cellFigureOf(*speedUp), entry), isPlain ? theme.text : Theme::paper().text);
            return;
        }
        // A name that the cell has no room for becomes a footnote.
        QString text = entry.gap;
        if (const TextBlock block = m_frame.type().small.wrap(text, cell.width() - 3);
            block.brokeWord || block.size.height() > cell.height() - 2) {
            if (!m_footnotes.contains(text))
                m_footnotes << text;
            text = footnoteMark(m_footnotes.indexOf(text));
        }
        addCell(drawing, cell, {}, text, entry.failed ? theme.alarm : theme.muted);
    }

    ChartFrame& m_frame;
    const ChartData& m_data;
    Steps m_steps = stepsFor(m_data);
    bool m_hasIntervals =
        std::ranges::any_of(m_data.entries, [](const Entry& each) { return each.speedUp && each.speedUp->interval; });
    QStringList m_footnotes;
};

} // namespace

const ChartKind heatMapChart{.name = "heatmap",
                             .title = QT_TRANSLATE_NOOP("Charts", "Heat map"),
                             .help = QT_TRANSLATE_NOOP("Charts", "%1; to compare, %2"),
                             .compares = true,
                             .collect = collectMatches,
                             .draw = [](ChartFrame& frame, const ChartData& data) { HeatMap(frame, data).draw(); }};

} // namespace layerbench
