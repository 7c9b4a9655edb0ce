#include "app/charts/layout/legend.h"

#include "app/charts/data/chart_wording.h"

#include <algorithm>

namespace layerbench {
namespace {

constexpr double keyGap = 14;
constexpr double rowGap = 3;

struct Item
{
    const LegendKey* key; ///< null for the count of those left out
    TextBlock text;
    QRectF box;
};

double symbolWidth(const LegendKey* key)
{
    if (!key)
        return 0;
    if (key->symbol != LegendKey::Symbol::Dot && key->symbol != LegendKey::Symbol::Point)
        return 26;
    return key->stroke.color.isValid() ? 43 : 16;
}

/// Gives each item its box, and returns the bottom of the last row.
double flow(std::vector<Item>& items, const QRectF& room)
{
    QPointF next = room.topLeft();
    double bottom = room.top();
    for (Item& item : items) {
        const QSizeF size = item.text.size + QSizeF(symbolWidth(item.key), 0);
        if (next.x() > room.left() && next.x() + size.width() > room.right())
            next = {room.left(), bottom + rowGap};
        item.box = {next, size};
        next.rx() += size.width() + keyGap;
        bottom = std::max(bottom, item.box.bottom());
    }
    return bottom;
}

void addSymbol(Drawing& drawing, const LegendKey& key, QPointF left, bool hidden)
{
    Look look = drawing.theme.legible(key.look);
    if (hidden)
        look.color = blend(look.color, drawing.theme.background, 0.8F);
    if (key.symbol == LegendKey::Symbol::Dot && key.stroke.color.isValid()) {
        const Stroke stroke{look.color, key.stroke.width, key.stroke.style};
        drawing.surround.guides.push_back({{left, left + QPointF(38, 0)}, stroke});
        left.rx() += 13;
    }
    if (key.symbol == LegendKey::Symbol::Dot || key.symbol == LegendKey::Symbol::Point)
        drawing.surround.dots.push_back({left + QPointF(6, 0), 12, look});
    else if (key.symbol != LegendKey::Symbol::Line)
        drawing.surround.bars.push_back({{left - QPointF(0, 6), QSizeF(21, 12)}, look});
    else
        drawing.surround.lines.push_back({{left, left + QPointF(21, 0)}, key.stroke});
}

} // namespace

double addLegend(Drawing& drawing, const std::vector<LegendKey>& keys, const std::set<QString>& hidden,
                 const QRectF& room, const TextStyle& style)
{
    std::vector<Item> items;
    items.reserve(keys.size() + 1);
    // No room holds more than this, and fitting the keys one by one takes the square of their number.
    const double mostKeys = 2 + room.width() * room.height() / (keyGap * style.lineHeight());
    int leftOut = 1;
    for (const LegendKey& key : keys) {
        if (key.essential || static_cast<double>(items.size()) < mostKeys)
            items.push_back({&key, style.wrap(key.label, room.width() - symbolWidth(&key))});
        else
            ++leftOut;
    }

    const auto isSpare = [](const Item& item) { return item.key && !item.key->essential; };
    for (; flow(items, room) > room.bottom() && std::ranges::count_if(items, isSpare) > 1; ++leftOut) {
        std::erase_if(items, [](const Item& item) { return !item.key; });
        const QString count = Charts::tr("and %1 more (right-click)").arg(leftOut);
        *std::find_if(items.rbegin(), items.rend(), isSpare) = {nullptr, style.wrap(count, room.width())};
    }

    for (const Item& item : items) {
        const bool off = item.key && hidden.contains(item.key->label);
        const QPointF left = item.box.topLeft() + QPointF(0, style.lineHeight() / 2);
        const QPointF indent(symbolWidth(item.key), 0);
        const TextStyle ink = off || !item.key ? style.inColor(drawing.theme.muted) : style;
        ink.place(drawing.surround, item.text, item.box.topLeft() + indent, Qt::AlignLeft);
        if (item.key)
            addSymbol(drawing, *item.key, left, off);
        if (off)
            drawing.surround.lines.push_back(
                {{left + indent, QPointF(item.box.right(), left.y())}, {drawing.theme.muted}});
    }
    for (const LegendKey& key : keys) {
        const auto item = std::ranges::find(items, &key, &Item::key);
        if (key.symbol == LegendKey::Symbol::Dot || key.symbol == LegendKey::Symbol::Bar)
            drawing.toggles.push_back({key.label, item == items.end() ? QRectF() : item->box});
    }
    return flow(items, room) - room.top();
}

} // namespace layerbench
