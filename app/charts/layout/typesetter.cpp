#include "app/charts/layout/typesetter.h"

#include <QFontInfo>
#include <QFontMetricsF>

#include <cmath>

namespace layerbench {
namespace {

/// Unhinted and sized in pixels, text has the same width on a screen, in an enlarged PNG and in a PDF. The real
/// family's name is for SVG, whose viewers do not know Qt's aliases.
QFont scaledFont(const QFont& base, double factor, QFont::Weight weight)
{
    const QFontInfo info(base);
    QFont font(info.family());
    font.setPixelSize(std::max(9, qRound(info.pixelSize() * factor)));
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

} // namespace

TextStyle::TextStyle(const QFont& font, const QColor& color)
    : m_font(font), m_color(color), m_lineHeight(std::ceil(QFontMetricsF(font).height()))
{
}

double TextStyle::widthOf(const QString& line) const
{
    return QFontMetricsF(m_font).horizontalAdvance(line);
}

TextBlock TextStyle::wrap(const QString& text, double width) const
{
    TextBlock wrapped = wrapText(text, width, [this](const QString& line) { return widthOf(line); });
    double widest = 0;
    for (const QString& line : wrapped.lines)
        widest = std::max(widest, widthOf(line));
    wrapped.size = {widest, m_lineHeight * wrapped.lines.size()};
    return wrapped;
}

void TextStyle::place(Marks& marks, const TextBlock& block, QPointF anchor, Qt::Alignment alignment) const
{
    for (const QString& line : block.lines) {
        QRectF box(anchor, QSizeF(widthOf(line), m_lineHeight));
        if (alignment != Qt::AlignLeft)
            box.translate(alignment == Qt::AlignRight ? -box.width() : -box.width() / 2, 0);
        marks.texts.push_back({line, box, m_font, m_color});
        anchor.ry() += m_lineHeight;
    }
}

Text TextStyle::centered(const QString& line, QPointF center, bool turned) const
{
    const QSizeF size(widthOf(line), m_lineHeight);
    QRectF box(QPointF(), turned ? size.transposed() : size);
    box.moveCenter(center);
    return {line, box, m_font, m_color, turned};
}

Typesetter::Typesetter(const QFont& base, const Theme& colors)
    : theme(colors),
      title(scaledFont(base, 1.15, QFont::Bold), theme.text),
      heading(scaledFont(base, 1, QFont::Bold), theme.text),
      body(scaledFont(base, 1, QFont::Normal), theme.text),
      small(scaledFont(base, 0.88, QFont::Normal), theme.muted)
{
}

} // namespace layerbench
