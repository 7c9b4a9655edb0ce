/// The colours of a chart, and the look that each backend keeps everywhere.
#pragma once

#include "core/report/data/result.h"

#include <QColor>

#include <array>
#include <map>
#include <span>
#include <string_view>

class QPalette;

namespace layerbench {

/// How a series is told from the others. Its motif, a point's shape or in print a bar's hatching, repeats the colour.
struct Look
{
    QColor color;
    int motif = 0;
    bool hollow = false;
    bool isOwn = false; ///< of LayerBench's own code: pale within an outline, and a point has a spot in its middle
    int shade = 0;      ///< counts the earlier series of this colour, from which a flat bar has to differ
};

/// Safe for colour blindness, and legible on light and dark. "onednn#2" has the colour of "onednn".
QColor backendColor(std::string_view backend);

/// `variant` counts the earlier contenders of the same colour.
Look contenderLook(std::string_view backend, int variant);

/// No two are alike, up to 80. Our backends keep their colours, and other tools' take those that are used least.
std::map<Contender, Look> contenderLooks(std::span<const Result> results);

/// For the values of any other field. The first `distinctLookCount` all differ.
Look seriesLook(int index);
inline constexpr std::size_t distinctLookCount = 99;

/// They tell lines of one colour apart. A line chart with more kinds of line draws all solid.
inline constexpr std::array lineDashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine, Qt::DashDotDotLine};

struct Theme
{
    QColor background;
    QColor text;
    QColor muted;
    QColor grid;
    QColor panel;
    QColor alarm;
    QColor highlight;

    static Theme paper();
    static Theme of(const QPalette& palette);

    /// Lightens a colour that would sink into a dark background.
    Look legible(Look look) const;
    /// For a bar without hatching.
    Look flat(Look look) const;
};

QColor blend(const QColor& from, const QColor& to, float share);

} // namespace layerbench
