#include "core/workers/backend_table.h"

#include "core/protocol/contender.h"

#include <algorithm>

namespace layerbench {

const std::vector<Framework>& frameworks()
{
    using namespace std::chrono_literals;
    static const std::vector<Framework> all{
        {"jax", {{"fused", 2s, 0.25s, 0.05s}, {"eager", 2s, 0.4s, 0.1s}}},
        {"torch", {{"eager", 3.5s, 0s, 0s}, {"fused", 8s, 6s, 1s}}},
        {"tensorflow",
         {{"graph", 3.5s, 0.1s, 0.1s},
          {"eager", 3.5s, 0s, 0s},
          {"fused", 3.5s, 0.25s, 0.25s},
          {"autocluster", 3.5s, 0.3s, 0.3s}}},
    };
    return all;
}

std::vector<std::string> frameworkNames()
{
    std::vector<std::string> names(frameworks().size());
    std::ranges::transform(frameworks(), names.begin(), &Framework::name);
    return names;
}

const Framework* findFramework(std::string_view backend)
{
    const auto found = std::ranges::find(frameworks(), libraryName(backend), &Framework::name);
    return found == frameworks().end() ? nullptr : &*found;
}

} // namespace layerbench
