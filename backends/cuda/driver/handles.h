/// Owners of the handles that CUDA and its libraries give out.
#pragma once

#include "backends/cuda/driver/status.h"

#include <iostream>
#include <memory>

namespace layerbench::cuda {

template <auto Destroy>
struct Destroyer
{
    /// A destructor cannot throw. An error that has broken the device fails the next checked call too.
    void operator()(auto* handle) const
    {
        const auto status = Destroy(handle);
        if (status != decltype(status){})
            std::cerr << "Releasing a CUDA resource failed: " << statusText(status) << '\n';
    }
};

template <typename Raw, auto Destroy>
using Handle = std::unique_ptr<std::remove_pointer_t<Raw>, Destroyer<Destroy>>;

/// Calls a function that returns its handle through the first argument.
template <typename Owner, typename Create, typename... Arguments>
Owner create(std::string_view call, Create function, Arguments... arguments)
{
    typename Owner::pointer raw = nullptr;
    check(function(&raw, arguments...), call);
    return Owner(raw);
}

/// Likewise, for a handle that several steps hold.
template <auto Destroy, typename Raw>
std::shared_ptr<Raw> createShared(std::string_view call, cudnnStatus_t (*function)(Raw**))
{
    return create<Handle<Raw*, Destroy>>(call, function);
}

} // namespace layerbench::cuda
