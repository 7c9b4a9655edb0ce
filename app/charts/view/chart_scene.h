/// Paints a drawing: Qt Charts draws the plot area and its grid, and one item of our own all marks and text.
#pragma once

#include "app/charts/layout/drawing.h"

#include <memory>

class QChart;
class QGraphicsScene;
class QPainter;

namespace layerbench {

class MarksItem;

struct PaintState
{
    double scroll = 0;
    std::optional<std::size_t> selectedResult;
    bool useSprites = false; ///< quick for many dots, but not vector
};

class ChartScene
{
public:
    ChartScene();
    ~ChartScene();

    void setDrawing(Drawing drawing);
    const Drawing& drawing() const { return m_drawing; }

    /// Paints at the drawing's size from the painter's origin.
    void paint(QPainter& painter, const PaintState& state);

private:
    Drawing m_drawing;
    PaintState m_state;
    std::unique_ptr<QGraphicsScene> m_scene;
    std::unique_ptr<QChart> m_chart; ///< leaves the scene before the scene ends
    MarksItem* m_marks;
};

} // namespace layerbench
