/// Turns the files and folders that a user names into named reports.
#pragma once

#include "core/report/data/report.h"

#include <QStringList>

#include <stop_token>

namespace layerbench {

struct OpenedSource
{
    Report report;          ///< named after its file or folder; no two of one call have the same name
    QStringList paths;      ///< canonical
    bool isOwnFile = false; ///< one whole, undamaged report file of ours, which Save may overwrite
};

struct Opened
{
    std::vector<OpenedSource> sources;
    std::vector<std::string> skipped; ///< files in folders, each with the cause
    std::vector<std::string> lost;    ///< those of `skipped` that may hold results, unlike a picture or a note
    QStringList files;                ///< all that hold results or other JSON, or may
    std::vector<std::string> errors;  ///< named paths that gave nothing, each with the cause
};

/// A file is opened once, however often it is named. The burnbench files of one folder and machine make one source,
/// and a combined report gives those that it was made of. Any thread may call this. After a stop, it gives nothing.
Opened openSources(const QStringList& paths, const std::stop_token& stop = {});

} // namespace layerbench
