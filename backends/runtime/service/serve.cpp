#include "backends/runtime/service/serve.h"

#include "backends/runtime/engine/system.h"
#include "core/protocol/codec.h"

#include <iostream>

namespace layerbench {
namespace {

template <typename ConcreteRequest>
Reply dispatch(Service& service, const ConcreteRequest& request)
{
    if constexpr (std::is_same_v<ConcreteRequest, InspectRequest>)
        return service.inspect(request);
    else if constexpr (std::is_same_v<ConcreteRequest, ConvertRequest>)
        return service.convert(request);
    else
        return service.handle(request);
}

/// What one request has freed must not count as the memory of the next. Between turns, though, it stays with the
/// allocator, or each turn would pay for fresh pages.
template <typename ConcreteRequest>
Reply handleAndTidy(Service& service, const ConcreteRequest& request)
{
    try {
        Reply reply = dispatch(service, request);
        if (!std::is_same_v<ConcreteRequest, MeasureRequest>)
            returnFreedMemory();
        return reply;
    } catch (...) {
        returnFreedMemory();
        throw;
    }
}

std::string replyTo(Service& service, const std::string& line)
{
    try {
        const auto handle = [&](const auto& request) { return handleAndTidy(service, request); };
        return encodeReply(std::visit(handle, decodeRequest(line)));
    } catch (const Failure& failure) {
        return encodeFailure(failure);
    } catch (const InputError& error) {
        return encodeFailure({Status::Failed, {reasons::protocolError, error.what()}});
    } catch (const std::bad_alloc&) {
        return encodeFailure({Status::OutOfMemory, {reasons::memory, "An allocation failed."}});
    } catch (const std::exception& error) {
        return encodeFailure({Status::Failed, {reasons::libraryError, error.what()}});
    }
}

} // namespace

int serve(Service& service)
{
    std::FILE* replies = takeStandardOutput();
    for (std::string line; std::getline(std::cin, line);) {
        const std::string reply = replyTo(service, line) + '\n';
        if (std::fputs(reply.c_str(), replies) == EOF || std::fflush(replies) == EOF)
            return 1;
    }
    return 0;
}

} // namespace layerbench
