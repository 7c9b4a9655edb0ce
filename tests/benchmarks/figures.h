/// Prints measured figures beside their targets.
#pragma once

#include <cstdio>
#include <string>

namespace layerbench::testing {

class Figures
{
public:
    static void note(const std::string& name, double value)
    {
        std::printf("%-76s %9.3f\n", name.c_str(), value);
        std::fflush(stdout);
    }

    void expect(const std::string& name, double value, double lowest, double highest)
    {
        const bool isMet = value >= lowest && value <= highest;
        std::printf("%-76s %9.3f   target %g to %g: %s\n", name.c_str(), value, lowest, highest,
                    isMet ? "met" : "MISSED");
        std::fflush(stdout);
        m_hasMiss = m_hasMiss || !isMet;
    }

    int exitStatus() const { return m_hasMiss ? 1 : 0; }

private:
    bool m_hasMiss = false;
};

} // namespace layerbench::testing
