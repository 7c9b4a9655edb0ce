/// Lays charts out, and reads their text back.
#pragma once

#include "app/charts/kinds/chart_kinds.h"

namespace layerbench {

inline Drawing draw(const ChartData& data, bool forExport = false)
{
    QFont font;
    font.setPixelSize(13);
    return drawChart(data, {{950, 350}, Theme::paper(), font, forExport});
}

inline QString allText(const Drawing& drawing)
{
    QStringList lines;
    for (const Marks* marks : {&drawing.surround, &drawing.content}) {
        for (const Text& text : marks->texts)
            lines << text.text;
    }
    return lines.join(u' ');
}

/// The first text that leaves the chart or runs into another.
inline QString misplacedText(const Drawing& drawing)
{
    std::vector<Text> texts = drawing.surround.texts;
    for (const Text& text : drawing.content.texts) {
        if (drawing.overflow == 0 || text.box.bottom() < drawing.plot.bottom())
            texts.push_back(text);
    }
    for (std::size_t index = 0; index < texts.size(); ++index) {
        texts[index].box.adjust(0.1, 0.1, -0.1, -0.1);
        const QPolygonF outline = texts[index].outline();
        if (!QRectF(QPointF(), drawing.size).contains(outline.boundingRect()))
            return texts[index].text;
        for (std::size_t other = 0; other < index; ++other) {
            const bool isNear =
                texts[index].tilt != 0 || texts[other].tilt != 0 || texts[index].box.intersects(texts[other].box);
            if (isNear && outline.intersects(texts[other].outline()))
                return texts[index].text + " over " + texts[other].text;
        }
    }
    return {};
}

} // namespace layerbench
