/// The user's own files that are measured, such as Python functions and ONNX models, and the cases that their
/// parameters make.
#pragma once

#include "core/protocol/messages.h"
#include "core/workers/workload_kind.h"

#include <QStringList>

namespace layerbench {

/// In hexadecimal digits.
inline constexpr qsizetype fileHashLength = 8;

struct UserFile
{
    QString path; ///< absolute
    std::string name;
    std::string hash; ///< of the file's content
    WorkloadKind kind = WorkloadKind::Function;
    bool isWhole = false;  ///< the file is the model, and the name is only its stem
    Properties inputFiles; ///< of an ONNX file: the absolute path of a .npy file by the input's name
    OnnxFacts onnx;
    QByteArray stamp; ///< of all its files when they were hashed; empty where a worker checks the hash itself

    /// With its external data and its input files.
    QStringList allPaths() const;
    /// Their sizes and times, which tell of a change without their being read.
    QByteArray currentStamp() const;
    /// "/PATH/FILE.py:NAME" or "/PATH/FILE.onnx", as it is typed.
    QString location() const { return isWhole ? path : path + u':' + QString::fromStdString(name); }
    /// The same without its folder, since a report must not say what to run.
    std::string title() const;
    /// The identity of one of its cases across reports: `name#hash(size=100)`.
    std::string caseText(const Properties& arguments) const;
};

/// What a result calls a file that is a model by itself.
std::string stemOf(const QString& path);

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

/// The same for a model's size, whose name may be any text, and whose values may be ranges as in a sweep: 64..512*2.
FileParameter parseDimension(std::string_view typed);

/// A file that is timed for every combination of its parameters' values.
struct FileSweep
{
    UserFile file;
    std::vector<FileParameter> parameters;

    /// The last parameter varies fastest. Throws InputError for too many, and for a parameter that is given twice.
    std::vector<Properties> combinations() const;
};

} // namespace layerbench
