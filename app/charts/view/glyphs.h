/// Paints the shapes of points and the hatching of bars, as vectors.
#pragma once

#include "app/charts/layout/drawing.h"

class QPainter;

namespace layerbench {

/// Stays within the dot's circle.
void paintDot(QPainter& painter, const Dot& dot);

void paintBar(QPainter& painter, const Bar& bar);

} // namespace layerbench
