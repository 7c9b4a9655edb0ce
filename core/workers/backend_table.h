/// What is known of the frameworks under Keras without asking Python.
#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace layerbench {

/// Its times are typical of a recent server processor, and serve only to estimate how long a run takes.
struct Framework
{
    using Seconds = std::chrono::duration<double>;

    struct Mode
    {
        std::string name;
        Seconds start;          ///< of a worker, in every round
        Seconds compiling;      ///< of one case's forward pass, in the first round
        Seconds compilingAgain; ///< in the later ones, from the framework's cache
    };

    std::string name;        ///< of the backend, and of the package that pip installs
    std::vector<Mode> modes; ///< the default first
};

const std::vector<Framework>& frameworks();
/// "jax", "torch" and "tensorflow".
std::vector<std::string> frameworkNames();

/// Finds JAX for "jax@old" and "jax#2" too. Null for a backend that is none of them.
const Framework* findFramework(std::string_view backend);

} // namespace layerbench
