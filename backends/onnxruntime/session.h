/// One model in the runtime, with its inputs and outputs bound, so that a call allocates and copies no more than it must.
#pragma once

#include "core/onnx/file/onnx_tensor.h"

#include <map>
#include <memory>

namespace layerbench::ort {

struct SessionSettings
{
    std::string device;
    std::string mode;
    int threads = 1;
    std::vector<int> cpus;
    std::string scratchFolder; ///< may be empty
    Index newestOpset = 0;     ///< that this build of the library runs
};

using NamedTensors = std::map<std::string, OnnxTensor>;

/// Its methods throw Failure: unsupported where the runtime has no kernel.
class Session
{
public:
    Session(const SessionSettings& settings, const onnx::ModelProto& model);
    Session(const SessionSettings& settings, const std::string& path);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    /// Calls the model once, and keeps the outputs' buffers for all further calls.
    void bind(NamedTensors inputs);
    /// What is timed. It returns when the device has finished.
    void call();
    /// Poisons the outputs, calls, and copies what was written. A sequence gives its tensors one after the other.
    std::vector<OnnxTensor> outputs();

    /// The optimisation level, and the kinds of node that are left after it.
    std::string implementation() const;
    /// A line for each of those nodes.
    std::string plan() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace layerbench::ort
