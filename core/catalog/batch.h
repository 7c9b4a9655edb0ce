/// Gives cases another batch size.
#pragma once

#include "core/catalog/sweep.h"

namespace layerbench {

/// Changes the first axis of the inputs that count examples. Where the layer marks none, those are the inputs of the
/// highest rank with the largest first size, so that a broadcast 1 stays. A case whose input has to be a
/// single number has no batch, and stays as it is. Throws InputError, which names the case.
Case withBatch(const Case& layerCase, Index batch);

/// One sweep where its text can be made to say the same, and otherwise one for each case.
std::vector<Sweep> withBatch(const Sweep& sweep, Index batch);

} // namespace layerbench
