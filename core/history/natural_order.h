/// Orders the values of a tag as people order versions.
#pragma once

#include <string>
#include <vector>

namespace layerbench {

/// v1.9 < v1.10-rc1 < v1.10 < v1.10.1. Digits count as numbers, and neither letter case nor a leading "v" counts.
void sortNaturally(std::vector<std::string>& values);

/// Whether these are the hashes of commits, which have no order of their own.
bool areCommitHashes(const std::vector<std::string>& values);

} // namespace layerbench
