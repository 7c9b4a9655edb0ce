/// The names in a selection: what users typed, and what backends offer.
#pragma once

#include "core/planning/selection/selection.h"
#include "core/workers/backends.h"

#include <set>

namespace layerbench {

using Names = std::vector<std::string>;

template <typename Item>
void dropRepeats(std::vector<Item>& items)
{
    std::set<Item> seen;
    std::erase_if(items, [&](const Item& item) { return !seen.insert(item).second; });
}

/// Whether a listed name stands for an offered one, as "gpu" does for "gpu:1".
bool covers(std::string_view listed, std::string_view offered);
Names deviceIds(const Description& description);

/// Replaces each typed name with the known one, or throws InputError. A name may be right although nothing here offers
/// it, such as a GPU on a machine without one.
void spellOutNames(Selection& selection, const Workers& workers);

} // namespace layerbench
