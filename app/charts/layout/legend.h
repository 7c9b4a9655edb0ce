/// Lays out the keys of a legend in rows.
#pragma once

#include "app/charts/layout/typesetter.h"

#include <set>

namespace layerbench {

struct LegendKey
{
    enum class Symbol { Dot, Bar, Line, Swatch, Point }; ///< the last three explain a mark, and switch nothing

    QString label;
    Symbol symbol = Symbol::Dot;
    Look look;
    Stroke stroke;          ///< of a Line, or where it has a colour, of a line through a Dot
    bool essential = false; ///< stays when there is no room for all keys
};

/// Adds the legend to a drawing from the top of `room` on, and returns its height. Keys that do not fit are counted
/// in their place, and still listed in the drawing's toggles.
double addLegend(Drawing& drawing, const std::vector<LegendKey>& keys, const std::set<QString>& hidden,
                 const QRectF& room, const TextStyle& style);

} // namespace layerbench
