/// An ONNX file as a case, and what a worker can tell of such a file without running it.
#pragma once

#include "core/graph/shape.h"
#include "core/protocol/failure.h"

namespace layerbench {

struct OnnxCase
{
    std::string path;
    std::map<std::string, Index> sizes; ///< by name: all that the file and the input files leave open
    Properties inputFiles;              ///< the path of a .npy file by the input's name; other inputs are seeded
};

/// A size of an input that the file leaves to its caller.
struct OpenSize
{
    std::string name; ///< the file's own, or else "INPUT.AXIS"
    bool isBatch = false;
};

struct OnnxInput
{
    std::string name;
    std::string description; ///< such as "int64 [batch, 128]"
};

struct OnnxFacts
{
    std::vector<OnnxInput> inputs;
    std::vector<OpenSize> openSizes;    ///< each once, without those that input files settle
    std::vector<std::string> dataFiles; ///< of its external data, within the model's folder
    Index opset = 0;                    ///< of the standard operators
    Index parameters = 0;
};

} // namespace layerbench
