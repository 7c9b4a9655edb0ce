/// Damages valid texts, in a seeded way, for the readers that must survive anything.
#pragma once

#include <random>
#include <string>
#include <vector>

namespace layerbench::testing {

/// Up to three times: drops, repeats or overwrites a little of the text, or puts one of `pieces` into it.
inline std::string mutated(std::string text, const std::vector<std::string>& pieces, std::mt19937& random)
{
    for (auto edits = 1 + random() % 3; edits > 0 && !text.empty(); --edits) {
        const std::size_t at = random() % text.size();
        const std::size_t length = random() % 4;
        switch (random() % 5) {
        case 0:
            text.erase(at, length);
            break;
        case 1:
            text.insert(at, text.substr(at, length));
            break;
        case 2:
            text[at] = static_cast<char>(random());
            break;
        default:
            text.replace(at, length / 2, pieces[random() % pieces.size()]);
        }
    }
    return text;
}

} // namespace layerbench::testing
