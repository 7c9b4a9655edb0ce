/// What all kinds of chart share: title, legend, axes, caption and footer, and a plot to put marks in.
#pragma once

#include "app/charts/category_axis.h"
#include "app/charts/legend.h"

namespace layerbench {

/// Where a chart is drawn.
struct Canvas
{
    QSizeF size;
    Theme theme;
    QFont font;
    bool forExport = false; ///< adds the footer, and grows downwards instead of scrolling
    std::optional<Range> zoom;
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
    double columnWidth = 0; ///< the least that a category needs; with less, the chart turns horizontal
    double rowHeight = 0;   ///< likewise, once it is horizontal
    QSizeF headroom{0, 0};  ///< for a label beyond the largest value
};

/// A kind of chart calls layOut() once, and then adds its marks by lane and value, whichever way the chart is turned.
class ChartFrame
{
public:
    /// `remarkRoom` is a remark whose height is to be kept free.
    ChartFrame(const ChartData& data, const Canvas& canvas, QString remarkRoom = {});

    void layOut(const FramePlan& plan);

    const Theme& theme() const { return m_canvas.theme; }
    const Typesetter& type() const { return m_type; }
    const ValueScale& scale() const { return m_drawing.scale; }
    bool isHorizontal() const { return m_drawing.horizontal; }
    Lane lane(std::size_t category) const { return m_lanes.at(category); }

    /// All of these leave out what the zoom hides.
    void addDot(double across, double value, Dot dot);
    void addBar(Lane lane, double value, const Look& look);
    void addLineAcross(Lane lane, double value, const Stroke& stroke);
    void addWhisker(Lane lane, Range values);
    /// Text just beyond a value, if it fits the lane and the plot.
    void addValueLabel(Lane lane, double value, const QString& text);

    /// Says at the foot of a lane why an entry has no value.
    void addGap(Lane lane, const Entry& entry);
    /// Lets a whole lane stand for an entry.
    void addTarget(Lane lane, const Entry& entry);

    /// A line under the caption, for what is only known after the layout.
    void setRemark(const QString& remark) { m_remark = remark; }
    const QString& remark() const { return m_remark; }

    Drawing finish();

private:
    double addHeader(const std::vector<LegendKey>& legend);
    bool layOutUpright(const FramePlan& plan, const QRectF& room);
    void layOutHorizontal(const FramePlan& plan, const QRectF& room);
    QPointF point(double across, double pixel) const;
    QRectF box(Lane lane, double fromPixel, double toPixel) const;
    double clampedPixel(double value) const;
    double textWidth() const;

    const ChartData& m_data;
    Canvas m_canvas;
    Typesetter m_type;
    Drawing m_drawing;
    std::vector<Lane> m_lanes;
    QString m_remarkRoom;
    QString m_remark;
    QString m_caption;
    double m_bottom = 0; ///< of all that is laid out so far
};

} // namespace layerbench
