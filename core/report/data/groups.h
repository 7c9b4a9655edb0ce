/// A map that keeps its values in the order in which their keys first came, which is the order that a report shows.
#pragma once

#include <map>
#include <vector>

namespace layerbench {

template <typename Key, typename Value>
class Groups
{
public:
    /// The value of that key, which is `first` if the key is new. The reference lasts until the next call.
    Value& of(const Key& key, Value first = {})
    {
        const auto [position, isNew] = m_positions.try_emplace(key, values.size());
        return isNew ? values.emplace_back(std::move(first)) : values[position->second];
    }

    std::vector<Value> values;

private:
    std::map<Key, std::size_t> m_positions;
};

} // namespace layerbench
