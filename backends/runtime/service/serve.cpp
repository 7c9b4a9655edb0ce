#include "backends/runtime/service/serve.h"

#include "backends/runtime/engine/system.h"
#include "core/graph/bulk_data.h"
#include "core/protocol/codec.h"

#include <iostream>

namespace layerbench {
namespace {

/// What one request has freed must not count as the memory of the next. Between turns, though, it stays with the
/// allocator, or each turn would pay for fresh pages.
Reply handleAndTidy(Service& service, const Request& request)
{
    if (const auto* prepare = std::get_if<PrepareRequest>(&request); prepare && prepare->mayKeepMemory)
        keepFreedMemory();
    try {
        Reply reply = dispatch(service, request);
        if (!std::holds_alternative<MeasureRequest>(request))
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
        return encodeReply(handleAndTidy(service, decodeRequest(line)));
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

Reply dispatch(Service& service, const Request& request)
{
    const auto handle = [&]<typename Concrete>(const Concrete& concrete) -> Reply {
        if constexpr (std::is_same_v<Concrete, InspectRequest>)
            return service.inspect(concrete);
        else if constexpr (std::is_same_v<Concrete, ConvertRequest>)
            return service.convert(concrete);
        else if constexpr (std::is_same_v<Concrete, ProfileRequest>)
            return service.profile(concrete);
        else
            return service.handle(concrete);
    };
    return std::visit(handle, request);
}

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
