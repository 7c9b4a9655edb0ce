/// The cases of a language model, from the config.json that Hugging Face's transformers saves with it.
#pragma once

#include "core/catalog/sweep.h"

namespace layerbench {

/// Whether the text is such a file, of whatever kind of model.
bool isTransformersConfig(std::string_view json);

/// Its projections, attention, MLP and block. Throws InputError, also for a model of another kind than Llama's.
std::vector<Sweep> decoderCases(std::string_view json);

} // namespace layerbench
