/// The user's own files that are measured, such as Python functions, and the cases that their parameters make.
#pragma once

#include "core/protocol/messages.h"
#include "core/workers/workload_kind.h"

#include <QString>

namespace layerbench {

struct UserFile
{
    QString path; ///< absolute
    std::string name;
    std::string hash; ///< of the file's content
    WorkloadKind kind = WorkloadKind::Function;

    /// "/PATH/FILE.py:NAME", as it is typed.
    QString location() const { return path + u':' + QString::fromStdString(name); }
    /// The same without its folder, since a report must not say what to run.
    std::string title() const;
    /// The identity of one of its cases across reports: `name#hash(size=100)`.
    std::string caseText(const Properties& arguments) const;
};

struct FileParameter
{
    std::string name;
    std::vector<std::string> values; ///< each a Python literal, or else plain text

    /// As it is typed.
    std::string text() const;
};

/// As Python has them.
bool isIdentifier(const QString& text);

/// Takes "size=100,1000". Commas within brackets or quotes separate nothing. Throws InputError.
FileParameter parseParameter(std::string_view typed);

/// A file that is timed for every combination of its parameters' values.
struct FileSweep
{
    UserFile file;
    std::vector<FileParameter> parameters;

    /// The last parameter varies fastest. Throws InputError for too many, and for a parameter that is given twice.
    std::vector<Properties> combinations() const;
};

} // namespace layerbench
