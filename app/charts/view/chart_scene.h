/// Paints a drawing: Qt Charts draws the plot area and its grid, and one item of our own all marks and text.
#pragma once

#include "app/charts/layout/drawing.h"

#include <memory>
#include <set>

class QChart;
class QGraphicsScene;
class QPainter;

namespace layerbench {

class MarksItem;

struct PaintState
{
    double scroll = 0;
    std::optional<std::size_t> selectedResult;
    bool useSprites = false;                                 ///< quick for many dots, but not vector
    std::set<std::size_t> litResults;                        ///< of the case under the pointer
    double bottom = std::numeric_limits<double>::infinity(); ///< nothing below it is wanted
};

/// For the screen: paints a great many marks once, in any thread. A chart that scrolls has few of them in view.
Drawing withContentImage(Drawing drawing, double pixelRatio);

class ChartScene
{
public:
    ChartScene();
    ~ChartScene();

    void setDrawing(std::shared_ptr<const Drawing> drawing);
    const Drawing& drawing() const { return *m_drawing; }

    /// Paints at the drawing's size from the painter's origin.
    void paint(QPainter& painter, const PaintState& state);

private:
    std::shared_ptr<const Drawing> m_drawing = std::make_shared<Drawing>();
    PaintState m_state;
    std::unique_ptr<QGraphicsScene> m_scene;
    std::unique_ptr<QChart> m_chart; ///< leaves the scene before the scene ends
    MarksItem* m_marks;
};

} // namespace layerbench
