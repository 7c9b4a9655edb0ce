/// Random numbers that depend only on a key and their position, so that any thread can make any of them, and again.
#pragma once

#include "core/graph/shape.h"

namespace layerbench::loops {

class Draws
{
public:
    /// Each object has a sequence of keys of its own.
    Draws();

    /// Goes on to the next key, whose numbers are independent of all before.
    void renew();
    void setKey(std::uint64_t key) { m_key = key; }

    /// The numbers from position `first` on, uniform from 0 up to 1.
    void fillUniform(Index first, std::span<float> numbers) const;
    /// Standard normal numbers. `first` and their count are even.
    void fillNormal(Index first, std::span<float> numbers) const;

private:
    std::uint64_t m_key;
};

} // namespace layerbench::loops
