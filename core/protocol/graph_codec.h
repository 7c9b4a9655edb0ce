/// The op graph as JSON, exact to the bit, so that a worker needs neither case text nor the catalogue.
#pragma once

#include "core/graph/graph.h"
#include "core/text/json.h"

namespace layerbench {

/// A false flag, an empty list or text, and an absent value are left out. A number that JSON lacks is a text.
Json graphJson(const Graph& graph);

/// Throws InputError, which names the place, for a value of the wrong kind or range. Whether the ops fit their
/// tensors is for the worker to check.
Graph readGraph(const JsonReader& json);

} // namespace layerbench
