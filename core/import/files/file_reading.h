/// Reads a list of files in order, and the next few meanwhile on other threads. A history has hundreds of them.
#pragma once

#include "core/import/formats.h"

#include <QFileInfo>

#include <future>

namespace layerbench {

/// What came of reading one file.
struct FileReading
{
    std::optional<Draft> draft;
    std::string complaint; ///< empty if it gave a draft
    bool isLost = false;   ///< it lies in a folder, gave no draft, and may hold results
    bool isOtherJson = false;
};

class FileReader
{
public:
    FileReader(QFileInfoList files, bool areInFolder) : m_files(std::move(files)), m_areInFolder(areInFolder) {}

    const QFileInfoList& files() const { return m_files; }
    /// Call it with rising indices. Any may be left out.
    FileReading read(qsizetype index);

private:
    QFileInfoList m_files;
    bool m_areInFolder = false;
    qsizetype m_next = 0; ///< the first file that has not been considered for reading ahead
    std::map<qsizetype, std::future<FileReading>> m_started;
};

} // namespace layerbench
