#include "backends/onnxruntime/profile_log.h"

#include <charconv>
#include <cstdint>
#include <utility>

namespace layerbench::ort {
namespace {

/// The rest of the line, from the value of the first such key on.
std::string_view afterLogKey(std::string_view line, std::string_view quotedKey)
{
    const std::size_t key = line.find(quotedKey);
    const std::size_t value =
        key == std::string_view::npos ? key : line.find_first_not_of(" :", key + quotedKey.size());
    return value == std::string_view::npos ? std::string_view() : line.substr(value);
}

std::string_view loggedText(std::string_view line, std::string_view quotedKey, std::string_view end)
{
    const std::string_view value = afterLogKey(line, quotedKey);
    const std::size_t stop = value.find(end, 1);
    return stop == std::string_view::npos ? std::string_view() : value.substr(1, stop - 1);
}

double loggedNanoseconds(std::string_view line, std::string_view quotedKey)
{
    const std::string_view value = afterLogKey(line, quotedKey);
    std::int64_t microseconds = 0;
    std::from_chars(value.data(), value.data() + value.size(), microseconds);
    return 1000 * static_cast<double>(microseconds);
}

} // namespace

/// The log has a line for each event, in the order of their ends. It is not parsed as JSON, because the runtime does
/// not escape the names in it.
std::vector<LoggedCall> readProfileLog(std::istream& log)
{
    std::vector<LoggedCall> calls;
    LoggedCall call;
    for (std::string line; std::getline(log, line);) {
        const std::string_view name = loggedText(line, "\"name\"", "_kernel_time\"");
        if (name.empty()) {
            if (loggedText(line, "\"name\"", "\"") == "model_run")
                calls.push_back(std::exchange(call, {}));
            continue;
        }
        NodeRun run{std::string(name), std::string(loggedText(line, "\"op_name\"", "\"")),
                    loggedNanoseconds(line, "\"ts\""), loggedNanoseconds(line, "\"dur\"")};
        for (; !call.empty() && call.back().start > run.start; call.pop_back())
            run.innerRuns += 1 + call.back().innerRuns;
        call.push_back(std::move(run));
    }
    return calls;
}

} // namespace layerbench::ort
