/// Measures, wraps and places the plain text of a chart.
#pragma once

#include "app/charts/layout/drawing.h"
#include "app/charts/layout/text_wrap.h"

namespace layerbench {

/// One font in one colour.
class TextStyle
{
public:
    TextStyle(const QFont& font, const QColor& color);

    TextStyle inColor(const QColor& color) const { return {m_font, color}; }
    double lineHeight() const { return m_lineHeight; }
    double widthOf(const QString& line) const;
    TextBlock wrap(const QString& text, double width) const;

    /// `anchor` is on the top edge of the block: at its left, middle or right, as `alignment` says.
    void place(Marks& marks, const TextBlock& block, QPointF anchor, Qt::Alignment alignment) const;

    /// One line, centred on a point.
    Text centered(const QString& line, QPointF center, bool turned = false) const;

private:
    QFont m_font;
    QColor m_color;
    double m_lineHeight;
};

/// The styles of a chart, sized after a base font.
struct Typesetter
{
    Typesetter(const QFont& base, const Theme& colors);

    Theme theme;
    TextStyle title;
    TextStyle heading;
    TextStyle body;
    TextStyle small;
};

} // namespace layerbench
