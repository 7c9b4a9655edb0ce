/// Stands in for a full disk.
#pragma once

#include <sys/resource.h>

#include <csignal>

namespace layerbench::testing {

/// While one exists, writes beyond this size fail in any file, a redirected stdout included.
class FileSizeLimit
{
public:
    explicit FileSizeLimit(rlim_t bytes) : m_formerHandler(std::signal(SIGXFSZ, SIG_IGN))
    {
        getrlimit(RLIMIT_FSIZE, &m_former);
        const rlimit limit{bytes, m_former.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FileSizeLimit(const FileSizeLimit&) = delete;
    FileSizeLimit& operator=(const FileSizeLimit&) = delete;
    ~FileSizeLimit()
    {
        setrlimit(RLIMIT_FSIZE, &m_former);
        std::signal(SIGXFSZ, m_formerHandler);
    }

private:
    void (*m_formerHandler)(int);
    rlimit m_former{};
};

} // namespace layerbench::testing
