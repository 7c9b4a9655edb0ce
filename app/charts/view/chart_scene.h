/// Paints a drawing: Qt Charts draws the plot area and its grid, and our own code all marks and text.
#pragma once

#include "app/charts/layout/drawing.h"

#include <memory>
#include <set>

class QChart;
class QGraphicsScene;
class QPainter;

namespace layerbench {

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
    /// In any thread. The application's own must be handling events, since Qt Charts works only there.
    static void paintOnce(QPainter& painter, const std::shared_ptr<const Drawing>& drawing);

private:
    void paintGrid(QPainter& painter);

    std::shared_ptr<const Drawing> m_drawing = std::make_shared<Drawing>();
    std::unique_ptr<QGraphicsScene> m_scene;
    std::unique_ptr<QChart> m_chart; ///< leaves the scene before the scene ends
};

} // namespace layerbench
