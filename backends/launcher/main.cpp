/// Stands in for a worker that is built once per x86-64 level, as PROGRAM-LEVEL: it becomes the highest that the
/// processor can run. LAYERBENCH_LEVEL names a level to stay at or below.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

namespace {

struct Level
{
    std::string name;
    bool isSupported = false;
};

} // namespace

int main(int /*count*/, char** arguments)
{
    const std::array levels{Level{"x86-64-v4", __builtin_cpu_supports("x86-64-v4") != 0},
                            Level{"x86-64-v3", __builtin_cpu_supports("x86-64-v3") != 0},
                            Level{"x86-64-v2", __builtin_cpu_supports("x86-64-v2") != 0}};
    const char* wanted = std::getenv("LAYERBENCH_LEVEL");
    const auto* highest = wanted && *wanted ? std::ranges::find(levels, wanted, &Level::name) : levels.begin();
    if (highest == levels.end()) {
        std::fputs("LAYERBENCH_LEVEL must be x86-64-v2, x86-64-v3 or x86-64-v4.\n", stderr);
        return 2;
    }
    const auto* level = std::find_if(highest, levels.end(), [](const Level& each) { return each.isSupported; });
    if (level == levels.end()) {
        std::fputs("This build needs a processor of level x86-64-v2 or higher.\n", stderr);
        return 1;
    }
    std::error_code error;
    std::string program = std::filesystem::read_symlink("/proc/self/exe", error).string() + '-' + level->name;
    arguments[0] = program.data();
    execv(program.c_str(), arguments);
    std::perror(program.c_str());
    return 1;
}
