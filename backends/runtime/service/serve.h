/// The main loop of every worker: reads requests from stdin and writes replies to stdout.
#pragma once

#include "core/protocol/messages.h"

namespace layerbench {

/// What a worker does for each request. Whatever a method throws becomes a failure reply.
class Service
{
public:
    Service() = default;
    Service(const Service&) = delete;
    Service& operator=(const Service&) = delete;
    virtual ~Service() = default;

    virtual Description handle(const HelloRequest& request) = 0;
    virtual Prepared handle(const PrepareRequest& request) = 0;
    virtual Answer handle(const CheckRequest& request) = 0;
    virtual Measured handle(const MeasureRequest& request) = 0;
    virtual Released handle(const ReleaseRequest& request) = 0;

    /// Only the worker that reads ONNX files is asked these.
    virtual OnnxFacts inspect(const InspectRequest& /*request*/) { throw unsupported("It reads no ONNX files."); }
    virtual Converted convert(const ConvertRequest& /*request*/) { throw unsupported("It converts no models."); }
    /// Only a worker whose hello says so is asked this.
    virtual Profile profile(const ProfileRequest& /*request*/) { throw unsupported("It has no profiler."); }
};

/// Calls the method for this kind of request.
Reply dispatch(Service& service, const Request& request);

/// Returns the exit status when stdin ends.
int serve(Service& service);

} // namespace layerbench
