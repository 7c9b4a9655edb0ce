/// A folder for the files that the runtime writes, which goes with all that is in it.
#pragma once

#include <cstdlib>
#include <filesystem>

namespace layerbench::ort {

class TemporaryFolder
{
public:
    /// Without a parent, it lies in the system's folder for such files.
    explicit TemporaryFolder(const std::filesystem::path& parent)
        : m_path((parent.empty() ? std::filesystem::temp_directory_path() : parent) / "layerbench-XXXXXX")
    {
        if (!mkdtemp(m_path.data()))
            throw std::system_error(errno, std::generic_category());
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder()
    {
        std::error_code ignored;
        std::filesystem::remove_all(m_path, ignored);
    }

    const std::string& path() const { return m_path; }

private:
    std::string m_path;
};

} // namespace layerbench::ort
