/// What NVML tells of the driver and the GPUs. It comes with the driver, and all works without it.
#pragma once

#include "core/protocol/failure.h"

#include <memory>

namespace layerbench::cuda {

class Management
{
public:
    Management();
    Management(const Management&) = delete;
    Management& operator=(const Management&) = delete;
    ~Management();

    /// Such as "580.65.06".
    std::optional<std::string> driverVersion() const;
    /// A warning, if power or heat holds the clocks of CUDA's device down just now.
    std::optional<Reason> throttling(int device) const;

private:
    /// Whether the library has the function, and it succeeds.
    template <typename... Arguments>
    bool call(const char* name, Arguments... arguments) const;

    void* m_library = nullptr;
    bool m_isStarted = false;
};

} // namespace layerbench::cuda
