/// Reads and writes whole files, so that every fault is an InputError that names the file and the cause.
#pragma once

#include "core/text/message.h"

#include <QStringList>

class QFileDevice;

namespace layerbench {

/// As UTF-8 without a byte order mark. UTF-16 and UTF-32, which Windows shells write, are converted.
std::string readTextFile(const QString& path);

/// Replaces the file in one step. On failure, a file that was there stays as it was.
void writeFile(const QString& path, std::string_view content);

/// To a file that is open and unbuffered. On failure, the file's error names the cause.
bool writeAll(QFileDevice& file, std::string_view content);

/// Throws what writeFile() would throw for want of a folder or of permission, and leaves nothing behind.
void requireWritable(const QString& path);

/// Throws InputError unless the content would fit beside the file now, and leaves nothing behind.
void requireRoom(const QString& path, std::string_view content);

/// Whether writing to one would write to the other, through links of either kind. Neither needs to exist.
bool isSameFile(const QString& first, const QString& second);

/// Throws InputError if the output is one of the inputs, or a folder that holds one.
void requireNoInput(const QString& output, const QStringList& inputs);

[[noreturn]] void failToRead(const QString& path, std::string_view cause);
[[noreturn]] void failToWrite(const QString& path, std::string_view cause);

/// Calls `parse` on the file's text, and names the file in its complaint.
template <typename Parse>
auto parseFile(const QString& path, Parse parse)
{
    const std::string text = readTextFile(path);
    try {
        return parse(text);
    } catch (const InputError& error) {
        failToRead(path, error.what());
    }
}

} // namespace layerbench
