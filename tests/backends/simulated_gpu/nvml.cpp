/// As much of libnvidia-ml.so.1 as the worker calls. The second GPU is too hot.
#include <cstdio>
#include <string_view>

// NOLINTBEGIN(readability-identifier-naming): the names are NVML's.
extern "C" {

int nvmlInit_v2()
{
    return 0;
}

int nvmlSystemGetDriverVersion(char* text, unsigned length)
{
    std::snprintf(text, length, "1.2.3");
    return 0;
}

int nvmlDeviceGetHandleByPciBusId_v2(const char* address, const char** gpu)
{
    *gpu = std::string_view(address) == "0000:01:00.0" ? "hot" : "idle";
    return 0;
}

int nvmlDeviceGetCurrentClocksThrottleReasons(const char* gpu, unsigned long long* bits)
{
    *bits = std::string_view(gpu) == "hot" ? 0x40 : 0x1;
    return 0;
}
}
// NOLINTEND(readability-identifier-naming)
