/// What all kinds of chart share: title, legend, axes, caption and footer, and a plot to put marks in.
#pragma once

#include "app/charts/layout/cell_grid.h"
#include "app/charts/layout/legend.h"
#include "app/charts/layout/plot.h"
#include "app/charts/layout/scatter_plot.h"
#include "app/charts/layout/value_axis.h"

namespace layerbench {

/// Where a chart is drawn.
struct Canvas
{
    QSizeF size;
    Theme theme;
    QFont font;
    bool forExport = false; ///< adds the footer, and grows downwards instead of scrolling
    std::optional<Range> zoom;
    std::optional<Range> zoomAcross;  ///< of the second axis, where there is one
    std::optional<double> plotHeight; ///< that an export aims at; by default, one that suits its width
};

struct AxisPlan
{
    AxisLabel label;
    Range range; ///< in view unless the user zooms
    bool logarithmic = false;
};

/// What a kind of chart asks of the frame.
struct FramePlan
{
    std::vector<LegendKey> legend;
    QString caption; ///< says what the marks are
    std::vector<Category> categories;
    Range values; ///< decide between a linear and a logarithmic axis
    Range extent; ///< has to be in view as well
    bool fromZero = false;
    double columnWidth = 0;       ///< the least that a category needs; with less, the chart turns horizontal
    double slimColumnWidth = 0;   ///< the same without figures; it serves on the screen, where rows would scroll
    double rowHeight = 0;         ///< likewise, once it is horizontal
    double rowSlack = 0;          ///< what a row can give up so that an export keeps its size
    QSizeF headroom{0, 0};        ///< for a label beyond the largest value
    std::optional<AxisPlan> axis; ///< for values that are not of the chart's measure
};

bool isLogarithmic(AxisScale scale, Range values);

/// What a kind of chart with two axes of numbers asks of the frame.
struct ScatterPlan
{
    std::vector<LegendKey> legend;
    QString caption;
    QString reading; ///< says which way is better
    AxisPlan x;
    AxisPlan y;
    decltype(&addAcrossAxis) addXAxis = addAcrossAxis;
};

/// What a kind of chart that is a table of cells asks of the frame.
struct GridPlan
{
    std::vector<LegendKey> legend;
    QString caption;
    std::vector<Category> rows;
    QStringList columns;
    QSizeF cellSize; ///< at least
};

struct Grid
{
    Drawing& drawing;
    std::vector<std::vector<QRectF>> cells; ///< by column, and then by row
};

/// A kind of chart calls layOut() once, and adds its marks to the plot that it gets. With nothing to draw, it calls
/// explain() instead.
class ChartFrame
{
public:
    /// `remarkRoom` is a remark whose height is to be kept free.
    ChartFrame(const ChartData& data, const Canvas& canvas, QString remarkRoom = {});

    Plot layOut(const FramePlan& plan);
    ScatterPlot layOut(const ScatterPlan& plan);
    Grid layOut(const GridPlan& plan);
    /// Puts `explanation` in the place of the plot.
    void explain(const ScatterPlan& plan, const QString& explanation);

    const Theme& theme() const { return m_canvas.theme; }
    const Typesetter& type() const { return m_type; }

    /// A line under the caption, for what is only known after the layout.
    void setRemark(const QString& remark) { m_remark = remark; }
    const QString& remark() const { return m_remark; }

    Drawing finish();

private:
    /// Returns the room that is left for the plot and its axes.
    QRectF layOutSurround(const std::vector<LegendKey>& legend, const QString& reading, const QString& caption);
    double addTitles();
    double addKeys(const std::vector<LegendKey>& legend, double top);
    /// The user's own, where there is one. That under the plot may take several lines, and is left to finish().
    AxisLabel upright(AxisLabel label) const;
    AxisLabel under(AxisLabel label);
    /// For the user's title beside rows, which have none of their own.
    TextBlock rowsTitle() const;
    void addRowsTitle(const QRectF& room);
    void addTitleUnder();
    QString wholeCaption() const;
    bool layOutUpright(const FramePlan& plan, const QRectF& room, Columns columns);
    void layOutHorizontal(const FramePlan& plan, const QRectF& room);
    double margin() const;
    double textWidth() const;
    double exportPlotHeight(double usual) const;
    double leastPlotHeight() const;

    const ChartData& m_data;
    Canvas m_canvas;
    Typesetter m_type;
    Drawing m_drawing;
    std::vector<Band> m_bands;
    QString m_remarkRoom;
    QString m_remark;
    QString m_subtitle;
    QString m_caption;
    double m_top = 0;              ///< of the plot
    bool m_hasRowForTitle = false; ///< the axis under the plot has left one free
    double m_bottom = 0;           ///< of all that is laid out so far
};

} // namespace layerbench
