/// Keeps a core busy until its parent ends: `hog steady [CPU]`, or `hog bursty [CPU]`, which spins and sleeps in turns
/// of 20 to 500 ms. Without a CPU, it runs wherever the system puts it.
#include <sched.h>
#include <sys/prctl.h>

#include <chrono>
#include <csignal>
#include <random>
#include <string>
#include <thread>

int main(int count, char** arguments)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (count > 2) {
        cpu_set_t cpus;
        CPU_ZERO(&cpus);
        CPU_SET(std::stoi(arguments[2]), &cpus);
        sched_setaffinity(0, sizeof(cpus), &cpus);
    }
    const bool isBursty = count > 1 && std::string(arguments[1]) == "bursty";
    std::mt19937 random(1);
    const auto burst = [&] { return std::chrono::milliseconds(std::uniform_int_distribution(20, 500)(random)); };
    for (;;) {
        for (const auto end = std::chrono::steady_clock::now() + burst(); std::chrono::steady_clock::now() < end;) {
        }
        if (isBursty)
            std::this_thread::sleep_for(burst());
    }
}
