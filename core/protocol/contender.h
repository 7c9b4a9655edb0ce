/// One way of running a case. Each contender has a worker process of its own.
#pragma once

#include <compare>
#include <string>
#include <string_view>

namespace layerbench {

inline constexpr std::string_view cpuDevice = "cpu";
/// Stands for "gpu:0", "gpu:1" and so on.
inline constexpr std::string_view everyGpu = "gpu";

constexpr bool isGpu(std::string_view device)
{
    return device.starts_with(everyGpu);
}

/// What another tool's report does not say is empty or zero.
struct Contender
{
    std::string backend; ///< "onednn", or "onednn#2" when it was named a second time
    std::string device{cpuDevice};
    std::string mode = "graph";
    std::string dataType = "f32";
    int threads = 1;

    // These tell contenders apart in reports, and mean nothing to a worker.
    std::string feature; ///< the name by which the user chose the backend, where a tool has one
    std::string version; ///< of the library, where one report holds several
    std::string source;  ///< the report that it comes from, where several are combined

    auto operator<=>(const Contender&) const = default;
};

inline Contender unstatedContender()
{
    return {.device = {}, .mode = {}, .dataType = {}, .threads = 0};
}

/// "onednn" for "onednn#2".
inline std::string_view baseBackendName(std::string_view backend)
{
    return backend.substr(0, backend.find('#'));
}

/// "jax" for "jax@nightly", which is JAX in one of several Python environments, and for "jax#2".
inline std::string_view libraryName(std::string_view backend)
{
    return backend.substr(0, backend.find_first_of("@#"));
}

} // namespace layerbench
