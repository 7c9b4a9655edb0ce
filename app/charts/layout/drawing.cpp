#include "app/charts/layout/drawing.h"

#include <cmath>
#include <unordered_set>

namespace layerbench {

QTransform Text::placement() const
{
    return QTransform::fromTranslate(box.center().x(), box.center().y()).rotate(tilt);
}

QPolygonF Text::outline() const
{
    return placement().map(QPolygonF(box.translated(-box.center())));
}

bool Text::covers(const Dot& dot) const
{
    const QPointF offset = dot.center - box.center();
    if (offset.manhattanLength() > box.width() + box.height() + 2 * dot.diameter)
        return false;
    const QPointF along = QTransform().rotate(-tilt).map(offset);
    return 2 * std::abs(along.x()) < box.width() + dot.diameter + 4 &&
           2 * std::abs(along.y()) < box.height() + dot.diameter - 2;
}

std::optional<Hit> Drawing::hitAt(QPointF point) const
{
    std::optional<Hit> hit;
    double nearest = 5; // pixels beyond a dot's edge that still count
    for (const Dot& dot : content.dots) {
        const double distance = QLineF(point, dot.center).length() - dot.diameter / 2;
        if (dot.result && distance < nearest) {
            nearest = distance;
            hit = {*dot.result, dot.sample};
        }
    }
    for (const Target& target : targets) {
        if (!hit && target.box.contains(point))
            hit = {target.result, std::nullopt};
    }
    return hit;
}

std::vector<QRectF> Drawing::boxesOf(std::size_t result) const
{
    std::vector<QRectF> boxes;
    for (const Target& target : targets) {
        if (target.result == result)
            boxes.push_back(target.box);
    }
    if (!boxes.empty())
        return boxes;
    for (const Dot& dot : content.dots) {
        const QPointF reach(dot.diameter / 2, dot.diameter / 2);
        if (dot.result == result)
            boxes.emplace_back(dot.center - reach, dot.center + reach);
    }
    return boxes;
}

std::vector<std::size_t> Drawing::results() const
{
    std::vector<std::size_t> found;
    std::unordered_set<std::size_t> seen(targets.size() + content.dots.size());
    for (const Target& target : targets) {
        if (seen.insert(target.result).second)
            found.push_back(target.result);
    }
    for (const Dot& dot : content.dots) {
        if (dot.result && seen.insert(*dot.result).second)
            found.push_back(*dot.result);
    }
    return found;
}

} // namespace layerbench
