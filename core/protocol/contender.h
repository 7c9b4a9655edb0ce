/// One way of running a case. Each contender has a worker process of its own.
#pragma once

#include <compare>
#include <string>
#include <string_view>

namespace layerbench {

inline constexpr std::string_view cpuDevice = "cpu";
/// Stands for "gpu:0", "gpu:1" and so on.
inline constexpr std::string_view everyGpu = "gpu";

struct Contender
{
    std::string backend; ///< "onednn", or "onednn#2" when it was named a second time
    std::string device{cpuDevice};
    std::string mode = "graph";
    std::string dataType = "f32";
    int threads = 1;

    auto operator<=>(const Contender&) const = default;
};

/// "onednn" for "onednn#2".
inline std::string_view baseBackendName(std::string_view backend)
{
    return backend.substr(0, backend.find('#'));
}

} // namespace layerbench
