/// What is known of each built-in backend without starting it. Nothing else knows a backend by its name.
#pragma once

#include "core/workers/workload_kind.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace layerbench {

struct BackendSpec
{
    using Seconds = std::chrono::duration<double>;

    /// Its times are typical of a recent server processor, and serve only to estimate how long a run takes.
    struct Mode
    {
        std::string name;
        Seconds start;          ///< of a worker, in every round
        Seconds compiling;      ///< of one case's forward pass, in the first round
        Seconds compilingAgain; ///< in the later ones, from the framework's cache
    };
    /// Whose rules decide which tensors are held at one time, for the estimate of memory.
    enum class Executor { Ours, Keras, Unknown };

    std::string id;
    std::string title;       ///< of the library
    std::uint32_t color = 0; ///< 0xRRGGBB
    std::string worker;      ///< layerbench-worker-THIS
    Executor executor = Executor::Unknown;
    bool needsGpu = false;
    bool needsPython = false;
    /// The library that drives this one, if any. The hello has its version as a property of this name in lower case.
    std::string frontEnd;
    std::vector<std::string> aliases; ///< in other tools' reports

    std::string packages; ///< of a Python backend, as pip takes them
    /// Where the user may name other builds of the library: how the name of its file starts. The id is their flag.
    std::string libraryFile;
    bool writesOnnx = false; ///< among its artifacts

    // These stand in for a hello that takes seconds to come, or never does.
    std::vector<Mode> modes; ///< the default first
    std::vector<std::string> workloads;

    bool takes(WorkloadKind kind) const { return std::ranges::count(workloads, traitsOf(kind).name) > 0; }
};

/// In the order that users see.
const std::vector<BackendSpec>& backendTable();
/// The ids of all rows, or of those that need Python.
std::vector<std::string> backendIds();
std::vector<std::string> pythonBackendIds();

/// Finds JAX for "jax@old" and "jax#2" too. Null for an outside worker, and for another tool's backend.
const BackendSpec* findBackendSpec(std::string_view backend);
bool needsPython(std::string_view backend);
/// The backend that reads and runs ONNX files.
const BackendSpec& onnxBackend();
/// The backend that is built on a GPU's own libraries.
const BackendSpec& gpuBackend();

} // namespace layerbench
