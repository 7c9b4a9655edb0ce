/// The computer that a report was measured on.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace layerbench {

/// What is not known is empty or zero.
struct Machine
{
    std::string host;
    std::string processor;
    std::string architecture;
    std::string system;
    int logicalCores = 0;
    std::int64_t memoryBytes = 0;
    std::map<std::string, std::string> gpus; ///< names by device, such as "gpu:0"
    std::vector<std::string>
        nativeTypes; ///< of f32, bf16, f16 and int8, those that its processor multiplies as they are
};

} // namespace layerbench
