/// One model in the runtime, with its inputs and outputs bound, so that a call allocates and copies no more than it
/// must.
#pragma once

#include "core/onnx/file/onnx_tensor.h"
#include "core/protocol/messages.h"

#include <map>
#include <memory>
#include <set>

namespace layerbench::ort {

struct ModelSource;

inline constexpr auto unoptimisedMode = "eager";

/// All sessions of a process share the threads of its ThreadPool, except a profiled one.
struct SessionSettings
{
    std::string device;
    std::string mode;
    int threads = 1;
    std::vector<int> cpus;
    std::string scratchFolder; ///< may be empty
    Index newestOpset = 0;     ///< that this build of the library runs
    bool isTimed = true;       ///< otherwise it keeps no memory for further calls
    /// If set, the session is profiled, and saves its log and its optimised graph there. It has threads of its own,
    /// since a pool that was once profiled never stops logging.
    std::string profileFolder;
};

/// For an answer to check against: on the CPU, and without optimisations.
inline SessionSettings plainSettings()
{
    return {.device = std::string(cpuDevice), .mode = unoptimisedMode, .isTimed = false};
}

using NamedTensors = std::map<std::string, OnnxTensor>;
/// For each output of a model: its tensor, or those of a sequence.
using OutputTensors = std::vector<std::vector<OnnxTensor>>;

/// Its methods throw Failure: unsupported where the runtime has no kernel.
class Session
{
public:
    Session(const SessionSettings& settings, std::shared_ptr<const ModelSource> source);
    /// The folder holds the model's external data, if it has any.
    Session(const SessionSettings& settings, const onnx::ModelProto& model, const std::string& dataFolder = {});
    Session(const SessionSettings& settings, const std::string& path);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    /// Calls the model once, and keeps the outputs' buffers for all further calls. The runtime goes on allocating the
    /// `varying` outputs, whose shape no caller could know. An input that is a sequence gets the one tensor.
    /// `inPlace` names outputs, each with the input whose memory it gets.
    void bind(NamedTensors inputs, const std::set<std::string>& varying = {}, const Properties& inPlace = {});
    /// With the inputs of another session of the same model.
    void bindLike(const Session& other);
    /// A copy of those that were bound.
    NamedTensors inputs() const;
    /// What is timed. It returns when the device has finished.
    void call();
    /// Poisons the outputs, calls, and copies what was written. A sequence gives its tensors one after the other.
    std::vector<OnnxTensor> outputs();
    /// In place of bind() and outputs(), for a session that is not timed: one call, and each output's tensors.
    OutputTensors evaluate(const NamedTensors& inputs);
    /// As outputs(), but with each output's tensors apart.
    OutputTensors groupedOutputs();

    /// Of a profiled session: writes its log, and gives the path.
    std::string endProfiling();

    /// After bind(): implementation(), and the times that the runtime itself took to load the model and to call it.
    Prepared prepared() const;
    /// The optimisation level, and the kinds of node that are left after it. Finding that out loads the model again.
    std::string implementation() const;
    /// A line for each of those nodes.
    std::string plan() const;
    /// Lets go of the model that those two need.
    void forgetSource();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace layerbench::ort
