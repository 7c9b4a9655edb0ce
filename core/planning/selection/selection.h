/// What a user asks to have measured, the same from the window and from the command line.
#pragma once

#include "core/catalog/sweep.h"
#include "core/graph/data_type.h"
#include "core/report/data/report.h"
#include "core/workers/backends.h"

#include <set>

namespace layerbench {

enum class Effort { Quick, Normal, Thorough };
inline constexpr auto effortNames = enumNames<Effort>("quick", "normal", "thorough");

int roundsOf(Effort effort);

inline constexpr int mostThreads = 1024;
/// Throws InputError for fewer than one and more than the most.
void requireThreadCount(int threads);

/// From the least compiled to the most. An outside worker may have others.
inline constexpr std::array<std::string_view, 5> knownModes{"eager", "graph", "extended", "fused", "autocluster"};
/// In a list of modes, each backend's default.
inline constexpr std::string_view usualMode = "usual";

/// Where a call finds its weights and its key-value cache.
enum class WeightPlace {
    Automatic, ///< in memory for a language model's decode case, and else as for Cached
    Memory,    ///< calls go through so many copies that no cache holds the next
    Cached,    ///< where the last call has left them
};
inline constexpr auto weightPlaceNames = enumNames<WeightPlace>("auto", "memory", "cached");

/// One of a selection's sweeps or files, as a variant.
struct VariantEntry
{
    bool isFile = false;
    std::size_t index = 0;
};

/// A list that is empty stands for its default.
struct Selection
{
    std::vector<const Layer*> layers; ///< each at each of `shapes`
    std::vector<ShapeSize> shapes{ShapeSize::Normal};
    std::vector<Case> cases;
    std::vector<Sweep> sweeps;
    Models models;              ///< those from files that the sweeps name
    std::optional<Index> batch; ///< replaces the batch size of all of these
    std::vector<FileSweep> files;
    /// Unless empty, all the sweeps and files in the order in which they race. There are then no layers and cases.
    std::vector<VariantEntry> variants;
    std::vector<Pass> passes{Pass::Forward}; ///< a function is timed as it is written
    std::vector<Optimizer> optimizers;       ///< of the train pass
    bool breakdown = false;                  ///< also time each layer of each model as a case of its own
    bool profile = false;                    ///< also time each node inside each model

    std::vector<std::string> backends; ///< one that is named twice runs twice
    std::vector<std::string> devices;
    std::vector<std::string> modes;
    std::vector<std::string> dataTypes;
    std::vector<int> threads;
    std::vector<int> cpus;

    Effort effort = Effort::Normal;
    bool checkOnly = false;
    std::optional<double> gatePercent; ///< by which a variant may be slower than the first
    CacheState cache = CacheState::Hot;
    WeightPlace weights = WeightPlace::Automatic;
    Properties tags;

    bool hasLayers() const { return !layers.empty() || !cases.empty() || !sweeps.empty(); }
    /// Whether it has an ONNX file or a PyTorch module.
    bool hasUsersModel() const;
    /// Those of its files, and Keras for a case that only Keras can build.
    std::set<WorkloadKind> specialKinds() const;
    /// Whether it has work of a kind that this backend can run.
    bool hasWorkFor(const BackendInfo& backend) const;
    /// Whether some text or file stands for several cases.
    bool hasSweep() const;
    /// Those of the layers, then the others; each once. Throws InputError for one that cannot have the batch size.
    std::vector<Case> allCases() const;
    /// The same, with sweeps kept short.
    std::vector<Sweep> allEntries() const;
};

/// Checks both passes of every layer at its small shape, on the default contenders.
Selection coverageSelection();

} // namespace layerbench
