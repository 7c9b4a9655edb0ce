/// Adds to a worker's profile what only the program knows: each node's work, and its case.
#pragma once

#include "core/graph/pass.h"
#include "core/protocol/profile.h"

#include <map>

namespace layerbench {

/// `graph` is the profiled model, with the user's names. `layerCases` gives the case of a layer by its name, for a
/// model that is made of the catalogue's layers. Only the nodes of a forward pass get a cost.
void addNodeFacts(Profile& profile, const Graph& graph, Pass pass,
                  const std::map<std::string, std::string>& layerCases);

/// Makes `mean`, which is of `count` profiles, that of one more. Its total is their geometric mean, as a result's time
/// is that of its rounds, and each node has its mean share. A profile with other nodes is left out, since the library
/// then ran another plan. Tells whether it counted.
bool addToMean(Profile& mean, int count, Profile added);

} // namespace layerbench
