/// A case that is prepared in this worker: an ONNX file, or our graph written as one.
#pragma once

#include "backends/onnxruntime/session.h"
#include "core/onnx/file/model_file.h"
#include "core/protocol/messages.h"

#include <functional>

namespace layerbench::ort {

class Job
{
public:
    Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    virtual ~Job() = default;

    /// Makes the session, and its first call.
    virtual Prepared prepare() = 0;
    /// After prepare().
    virtual Session& session() = 0;
    /// The one for the next timed call: that session, or one with another copy of the weights.
    virtual Session& nextSession() { return session(); }
    /// Calls each of the other copies, after which no cache holds the weights of session(). Null without any.
    virtual std::function<void()> otherCopiesCall() { return nullptr; }
    /// What the session was made of, read or written anew.
    virtual OnnxFile model() const = 0;
    virtual Answer check(const CheckRequest& request) = 0;
    virtual Converted convert(const std::string& /*folder*/) { throw unsupported("Only a file can be converted."); }
};

/// Needs no library. Throws the Failure `model_error`.
OnnxFacts inspectFile(const OnnxCase& onnx);

std::unique_ptr<Job> fileJob(const SessionSettings& settings, const OnnxCase& onnx, const std::string& inputsFolder);
std::unique_ptr<Job> graphJob(const SessionSettings& settings, const PrepareRequest& request);

} // namespace layerbench::ort
