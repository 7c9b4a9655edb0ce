/// The requests that the program sends to a worker, one at a time, and the reply to each.
#pragma once

#include "core/graph/pass.h"
#include "core/protocol/answer.h"
#include "core/protocol/contender.h"
#include "core/protocol/failure.h"
#include "core/protocol/implementation.h"
#include "core/protocol/onnx_case.h"
#include "core/protocol/profile.h"

#include <chrono>
#include <memory>

namespace layerbench {

inline constexpr int protocolVersion = 1;

struct Device
{
    std::string id;              ///< "cpu", "gpu:0"
    std::string name;            ///< of a GPU
    std::int64_t cacheBytes = 0; ///< of a GPU's last cache, where that is known
    bool isExclusive = false;    ///< only one process at a time can open it
    bool canEvictCaches = true;  ///< false where the worker can do that on its other devices alone
};

/// How a worker runs a case with the seeded draws of a check, in place of its own.
enum class SeededDraws {
    None,
    Timed, ///< the timed code draws from a key, which the check sets
    Copy,  ///< a second program is given the draws, so the timed one's own are checked apart
};
inline constexpr auto seededDrawsNames = enumNames<SeededDraws>("none", "timed", "copy");

/// What a backend offers on this machine.
struct Description
{
    std::string name;
    std::string version;
    std::vector<Device> devices;
    std::vector<std::string> modes{"graph"}; ///< the default first
    std::vector<std::string> dataTypes{"f32"};
    std::vector<std::string> workloads{"layer", "model"}; ///< the kinds that it takes; others are not planned for it
    std::vector<std::string> passes = runnablePassNames.all();
    Properties properties;             ///< build flags, threading and the like
    std::optional<Reason> unavailable; ///< why it has no device
    bool canEvictCaches = false;
    bool canFreezeNorms = false; ///< it knows that a frozen batch normalization trains as it infers
    SeededDraws seededDraws = SeededDraws::None;
    bool keepsMemory = false; ///< from case to case, in a pool, so that only its first case shows what it needs
    bool wantsGraph = false;  ///< it runs our ops, and does not build the layers itself
    bool canProfile = false;
    bool canQuantize = false;    ///< it has kernels for quantised weights
    bool canCopyWeights = false; ///< it follows PrepareRequest::copies
};

/// What goes into a variant and what comes out, where no graph of ours tells that.
struct Terminals
{
    std::optional<std::vector<TensorSketch>> inputs;
    std::vector<std::string> outputNames; ///< the model's own, if it has any
};

struct Prepared
{
    Implementation implementation;
    std::chrono::nanoseconds setup{};
    std::chrono::nanoseconds firstCall{};
    std::optional<Reason> warning; ///< why its times may mislead
    Terminals terminals;           ///< for a request with an `inputsFolder`
};

struct Measured
{
    std::vector<double> samples;       ///< mean nanoseconds per call
    std::vector<double> deviceSamples; ///< the same by a GPU's own clock, where there is one
    std::optional<Reason> warning;     ///< why they may mislead
};

struct Released
{
};

/// The prepared case in the next plainer form, for the backends that cannot take it as it is.
struct Converted
{
    std::optional<OnnxCase> onnx;       ///< of a PyTorch module
    std::shared_ptr<const Graph> graph; ///< of an ONNX file; the request's folder is its tensor folder
};

using Reply = std::variant<Description, Prepared, Answer, Measured, Released, OnnxFacts, Converted, Profile>;

struct HelloRequest
{
    using Reply = Description;
    std::optional<Contender> contender; ///< what this process will run as; nothing when it is only asked what it offers
    std::vector<int> cpus;              ///< where compute threads go, the first thread on the first
    /// For cold caches: how much other memory the compute threads read before each sample, off the clock.
    std::int64_t evictionBytes = 0;
    std::string scratchFolder; ///< this contender's own, empty at first and kept from round to round
};

/// Plans a case and calls it once.
struct PrepareRequest
{
    using Reply = Prepared;
    std::string caseText;
    Pass pass = Pass::Forward;
    std::string particulars;  ///< a JSON object that spells the case out, for a worker that cannot read its text
    std::string model;        ///< likewise, the layers of a model
    std::string tensorFolder; ///< holds the given tensors as .npy files; without it, they are seeded
    std::shared_ptr<const Graph> graph; ///< the case as ops, lowered for the pass
    std::optional<OnnxCase> onnx;       ///< in place of all of these
    /// Shared by the variants of a race. A user's model saves its inputs there, or takes those of a rival that are
    /// alike.
    std::string inputsFolder;
    /// Of the weights and caches, in the forward pass. Each call takes the next copy, so that it finds none in a cache.
    Index copies = 1;
    bool mayKeepMemory = false; ///< that it frees from now on, since this process gets only such cases
};

inline constexpr Index mostWeightCopies = 4096;

/// Only a worker that asks for the graph is sent it. Keras must not see it, to stay a judge of our lowering.
inline PrepareRequest tailoredTo(const Description& worker, PrepareRequest request)
{
    if (!worker.wantsGraph)
        request.graph.reset();
    return request;
}

/// Poisons the outputs, calls the plan that is timed, and sketches what it wrote.
struct CheckRequest
{
    using Reply = Answer;
    CheckScope scope;
    /// Of a user's file: the answer that the timed code is held against. That is a plain call of a function, an ONNX
    /// file without optimisations, or a module in float64.
    bool isDirect = false;
    std::string folder;    ///< where to write the whole tensors as .npy files too, and the plan as plan.txt
    bool ownDraws = false; ///< for SeededDraws::Copy: call the timed code, and not the copy
    /// Likewise: build this random layer beside the prepared case, and answer for it.
    std::optional<PrepareRequest> probe;
    DataType judgedType = DataType::F32; ///< of the contenders that a direct answer's slack is for
};

struct MeasureRequest
{
    using Reply = Measured;
    Index samples = 1;
    Index callsPerSample = 1;
    bool leadIn = false;          ///< one untimed call first
    bool wantsDeviceTime = false; ///< by a GPU's own clock, which may take further calls
};

struct ReleaseRequest
{
    using Reply = Released;
};

/// Reads an ONNX file, and runs nothing of it. The case's sizes are ignored.
struct InspectRequest
{
    using Reply = OnnxFacts;

    OnnxCase onnx;
};

struct ConvertRequest
{
    using Reply = Converted;

    std::string folder; ///< empty at first, and kept for the run
};

/// Calls the prepared case apart from the timed calls, and gives each node's typical time in one call.
struct ProfileRequest
{
    using Reply = Profile;
    Index calls = 1; ///< that count; the worker first makes as many as it needs to be warm
};

using Request = std::variant<HelloRequest, PrepareRequest, CheckRequest, MeasureRequest, ReleaseRequest, InspectRequest,
                             ConvertRequest, ProfileRequest>;

} // namespace layerbench
