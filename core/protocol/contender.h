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
    std::string backend; ///< the text of a BackendId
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

/// The parts of a backend's name, as in "jax@nightly#2". They refer to that text.
struct BackendId
{
    std::string_view library;
    std::string_view environment; ///< where the library runs in several, such as Python's
    std::string_view copy;        ///< from 2 on, where the backend was named more than once

    static BackendId of(std::string_view name)
    {
        const auto takeAfter = [&](char mark) {
            const std::size_t place = name.find(mark);
            const std::string_view rest = place == std::string_view::npos ? "" : name.substr(place + 1);
            name = name.substr(0, place);
            return rest;
        };
        const std::string_view copy = takeAfter('#');
        const std::string_view environment = takeAfter('@');
        return {name, environment, copy};
    }

    std::string text() const
    {
        return std::string(library)
            .append(environment.empty() ? "" : "@")
            .append(environment)
            .append(copy.empty() ? "" : "#")
            .append(copy);
    }
    /// The name under which it was found, and under which a report describes it.
    std::string withoutCopy() const { return BackendId{library, environment}.text(); }
};

} // namespace layerbench
