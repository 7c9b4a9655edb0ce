/// Models from the user's files: Keras's JSON, a .keras archive, an .h5 file, or the model.json of TensorFlow.js or of
/// a folder of artifacts.
#pragma once

#include "core/catalog/keras/keras_model.h"
#include "core/catalog/sweep.h"

#include <QString>

namespace layerbench {

/// Of the description alone. The weights are never read.
inline constexpr std::int64_t largestModelDescription = std::int64_t{64} << 20;

/// A built-in model by its name in any letter case, or else a file. Throws InputError, or UnknownLayers.
ModelPointer loadModel(const QString& nameOrPath);

/// By its name or its first bytes, so that it is quick.
bool isModelFile(const QString& path);

/// The cases of a language model, if the path is its config.json from transformers, or the folder of that. Throws
/// InputError for such a file that cannot be used.
std::optional<std::vector<Sweep>> decoderCasesIn(const QString& path);

/// "224x224x3", or several with commas between them. Throws InputError.
std::vector<Shape> parseInputShapes(const std::string& text);

} // namespace layerbench
