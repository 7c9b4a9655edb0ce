#include "backends/onnxruntime/api/library.h"

#include "core/text/strings.h"

#include <dlfcn.h>

#include <charconv>
#include <sstream>

namespace layerbench::ort {
namespace {

/// The runtime's messages hold the paths of its sources on the machine that built it.
std::string withoutSourcePaths(const std::string& message)
{
    std::vector<std::string> words;
    std::istringstream stream(message);
    for (std::string word; stream >> word;) {
        const std::size_t first = word.find('/');
        if (first != std::string::npos &&
            (word.find(".cc:") != std::string::npos || word.find(".h:") != std::string::npos))
            word.replace(first, word.rfind('/') + 1 - first, first > 0 ? " " : "");
        words.push_back(word);
    }
    return singleLine(joined(words, " "));
}

} // namespace

std::string openLibrary(const std::string& library)
{
    constexpr int oldestApi = 16;
    const auto refusal = [](const std::string& detail) {
        return Failure(Status::Unsupported, {reasons::missingLibrary, detail});
    };
    void* handle = dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (!handle)
        throw refusal(Message("ONNX Runtime cannot be loaded: %1.").arg(dlerror()));
    const auto getBase = reinterpret_cast<decltype(&OrtGetApiBase)>(dlsym(handle, "OrtGetApiBase"));
    if (!getBase)
        throw refusal(Message("'%1' is a library, but not ONNX Runtime.").arg(library));

    // Version 1.N has the API N, and prints an error when it is asked for a later one.
    std::string version = getBase()->GetVersionString();
    int number = ORT_API_VERSION;
    if (version.starts_with("1."))
        std::from_chars(version.data() + 2, version.data() + version.size(), number);
    const OrtApi* api = number >= oldestApi ? getBase()->GetApi(std::min(number, ORT_API_VERSION)) : nullptr;
    if (!api)
        throw refusal(
            Message("'%1' is ONNX Runtime %2, but 1.%3 or later is needed.").arg(library, version, oldestApi));
    Ort::InitApi(api);
    return version;
}

Ort::Env sharedEnvironment()
{
    Ort::Env environment(ORT_LOGGING_LEVEL_FATAL, "layerbench");
    environment.DisableTelemetryEvents();
    return environment;
}

Failure failureOf(const Ort::Exception& error, const char* code)
{
    const std::string detail = withoutSourcePaths(error.what());
    const auto says = [&](std::string_view phrase) { return detail.find(phrase) != std::string::npos; };
    if (says("Failed to allocate memory") || says("bad_alloc") || says("out of memory"))
        return {Status::OutOfMemory, {reasons::memory, detail}};
    if (says("is not a registered function/op"))
        return unsupported(detail + ". No library of custom ops is loaded.");
    if (error.GetOrtErrorCode() == ORT_NOT_IMPLEMENTED)
        return unsupported(detail);
    return {Status::Failed, {code, detail}};
}

} // namespace layerbench::ort
