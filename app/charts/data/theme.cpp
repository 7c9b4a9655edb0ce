#include "app/charts/data/theme.h"

#include "core/protocol/contender.h"
#include "core/workers/backend_table.h"

#include <QPalette>

#include <algorithm>

namespace layerbench {
namespace {

/// Four of Paul Tol's, for the backends that have none in their table.
constexpr std::array<QRgb, 4> spareColors{0x44AA99, 0xCCB84F, 0x888888, 0xCC6677};
/// Paul Tol's muted scheme. Its size shares no factor with the number of shapes, so pairs are slow to repeat.
constexpr std::array<QRgb, 9> seriesColors{0x332288, 0xCC6677, 0x117733, 0xCCB84F, 0x66B8E3,
                                           0x882255, 0x44AA99, 0x999933, 0xAA4499};

std::size_t backendSlot(std::string_view backend)
{
    if (const BackendSpec* spec = findBackendSpec(backend))
        return spec - backendTable().data();
    // Unlike std::hash, this is the same in every build.
    std::size_t hash = 0;
    for (const unsigned char letter : BackendId::of(backend).library)
        hash = (hash * 31 + letter) % 65521;
    return backendTable().size() + hash % spareColors.size();
}

Look lookOfSlot(std::size_t slot, int variant)
{
    const std::vector<BackendSpec>& table = backendTable();
    return {QColor(slot < table.size() ? table[slot].color : spareColors.at(slot - table.size())),
            static_cast<int>(slot) + 3 * variant, false, false, variant};
}

bool isDark(const QColor& color)
{
    return qGray(color.rgb()) < 128;
}

Theme themeFrom(const QColor& background, const QColor& text, const QColor& highlight)
{
    return {.background = background,
            .text = text,
            .muted = blend(text, background, 0.32F),
            .grid = blend(text, background, 0.87F),
            .panel = blend(text, background, 0.93F),
            .alarm = QColor(isDark(background) ? 0xFF8A80 : 0xB3261E),
            .highlight = highlight};
}

} // namespace

QColor backendColor(std::string_view backend)
{
    return contenderLook(backend, 0).color;
}

Look contenderLook(std::string_view backend, int variant)
{
    return lookOfSlot(backendSlot(backend), variant);
}

std::map<Contender, Look> contenderLooks(std::span<const Result> results)
{
    std::map<Contender, Look> looks;
    std::vector<int> uses(backendTable().size() + spareColors.size());
    for (const bool ours : {true, false}) {
        for (const Result& result : results) {
            if (looks.contains(result.contender))
                continue;
            std::size_t slot = backendSlot(result.contender.backend);
            if (ours != (slot < backendTable().size()))
                continue;
            if (!ours)
                slot = std::ranges::min_element(uses) - uses.begin();
            looks[result.contender] = lookOfSlot(slot, uses.at(slot)++);
        }
    }
    return looks;
}

Look seriesLook(int index)
{
    return {QColor(seriesColors.at(index % seriesColors.size())), index, false, false,
            index / static_cast<int>(seriesColors.size())};
}

Theme Theme::paper()
{
    return themeFrom(Qt::white, QColor(0x1A1A1A), Qt::black);
}

Theme Theme::of(const QPalette& palette)
{
    return themeFrom(palette.color(QPalette::Active, QPalette::Base), palette.color(QPalette::Active, QPalette::Text),
                     palette.color(QPalette::Active, QPalette::Highlight));
}

Look Theme::legible(Look look) const
{
    if (const int gray = qGray(look.color.rgb()); isDark(background) && gray < 95)
        look.color = look.color.lighter(gray < 80 ? 165 : 125);
    return look;
}

Look Theme::flat(Look look) const
{
    // Towards the text and the background by turns.
    constexpr std::array shares{0.0F, 0.45F, 0.45F, 0.7F, 0.22F, 0.22F, 0.7F};
    const std::size_t shade = look.shade % shares.size();
    if (shade > 0)
        look.color = blend(look.color, shade % 2 == 1 ? text : background, shares.at(shade));
    look.motif = 0;
    return look;
}

QColor blend(const QColor& from, const QColor& to, float share)
{
    const auto mix = [share](float first, float second) { return first + share * (second - first); };
    return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()),
                            mix(from.blueF(), to.blueF()));
}

} // namespace layerbench
