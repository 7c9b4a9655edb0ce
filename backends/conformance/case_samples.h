/// Cases for tests that every layer and backend must pass.
#pragma once

#include "core/catalog/layers/layer.h"

namespace layerbench::conformance {

/// Small cases of every op and argument: odd sizes, batch 1, even kernels with `same` padding, sizes of 1.
std::vector<std::string> awkwardCases();

/// What a GPU does in ways of its own: whole packs, long lines, tiles, epilogues, and the edges of cuDNN's support.
std::vector<std::string> casesForGpus();

/// Each layer's.
std::vector<std::string> presetCases(ShapeSize size);

/// Those of which the reference can compute a subset of the examples.
std::vector<std::string> casesWithExamples();

/// Small legal cases with seeded arguments and shapes, so many of every layer.
std::vector<std::string> randomCases(int perLayer, unsigned seed);

/// The awkward cases that have weights, with each optimizer in turn; and a few with cross-entropies.
std::vector<std::string> trainedCases();

/// For the backends that have kernels for quantised weights.
std::vector<std::string> quantizedCases();

/// Each kind of layer with weights, frozen, so that only its input has a gradient.
std::vector<std::string> frozenCases();
/// Each kind of layer that runs a `dropout` argument in training.
std::vector<std::string> innerDropoutCases();

} // namespace layerbench::conformance
