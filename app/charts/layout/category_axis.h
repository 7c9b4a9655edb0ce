/// Places categories side by side as columns, or one under another as rows, with their labels in full.
#pragma once

#include "app/charts/layout/categories.h"
#include "app/charts/layout/typesetter.h"

namespace layerbench {

/// The strip of the plot that belongs to one category, measured across the value axis.
struct Band
{
    double center = 0;
    double thickness = 0;
};

struct CategoryAxis
{
    std::vector<Band> bands;
    Marks marks;
    double depth = 0;  ///< the height of the labels under columns, or their width beside rows
    double length = 0; ///< of all rows
};

/// Slim ones have no room for figures, and their labels may break at a capital, as in "LayerNormalization".
enum class Columns { Roomy, Slim };

/// Columns between `left` and `right`, with labels from y = 0 down. Nothing if they would be narrower than
/// `columnWidth`, or if a label would read badly.
std::optional<CategoryAxis> layOutColumns(const std::vector<Category>& categories, double left, double right,
                                          double columnWidth, const Typesetter& type, Columns columns = Columns::Roomy);

/// Rows of at least `rowHeight` from the top of `room` down. They stretch to fill it, and may run past its bottom.
/// Labels stand beside their rows, or above them where they would read badly in the room that there is.
CategoryAxis layOutRows(const std::vector<Category>& categories, const QRectF& room, double rowHeight,
                        const Typesetter& type);

} // namespace layerbench
