/// Cases for tests that every layer and backend must pass.
#pragma once

#include "core/catalog/layer.h"

namespace layerbench::testing {

/// Small cases of every op and argument: odd sizes, batch 1, even kernels with `same` padding, sizes of 1.
std::vector<std::string> awkwardCases();

/// Each layer's.
std::vector<std::string> presetCases(ShapeSize size);

/// Those of which the reference can compute a subset of the examples.
std::vector<std::string> casesWithExamples();

/// Small legal cases with seeded arguments and shapes, so many of every layer.
std::vector<std::string> randomCases(int perLayer, unsigned seed);

} // namespace layerbench::testing
