#include "core/host/files.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>

#include <filesystem>

namespace layerbench {
namespace {

constexpr qint64 largestFileMebibytes = 512;

std::string errorOf(const QFileDevice& file)
{
    return file.errorString().toStdString() + '.';
}

/// A pipe or a device, such as /dev/stdout, is written to and never replaced.
bool isStream(const QFileInfo& info)
{
    return info.exists() && !info.isFile() && !info.isDir();
}

/// Unlike a canonical path, it is also known for a file that is yet to be written, and for a link to one.
std::filesystem::path destinationOf(const QString& path)
{
    constexpr int mostLinks = 40;
    std::error_code ignored;
    std::filesystem::path place = std::filesystem::absolute(QFile::encodeName(path).toStdString(), ignored);
    for (int links = 0; links < mostLinks && std::filesystem::is_symlink(place, ignored); ++links)
        place = place.parent_path() / std::filesystem::read_symlink(place, ignored);
    const std::filesystem::path resolved = std::filesystem::weakly_canonical(place, ignored);
    return resolved.empty() ? place : resolved;
}

void requirePlace(const QString& path)
{
    const QFileInfo info(path);
    if (path.isEmpty())
        failToWrite(path, translate("Files", "The name is empty.").text());
    if (info.isDir() || path.endsWith(u'/'))
        failToWrite(path, translate("Files", "It is a folder.").text());
    if (!info.dir().exists())
        failToWrite(path, translate("Files", "There is no folder '%1'.").arg(info.path().toStdString()));
}

} // namespace

void failToRead(const QString& path, std::string_view cause)
{
    throw InputError(translate("Files", "Cannot read '%1'. %2").arg(path.toStdString(), cause));
}

void failToWrite(const QString& path, std::string_view cause)
{
    throw InputError(translate("Files", "Cannot write '%1'. %2").arg(path.toStdString(), cause));
}

bool writeAll(QFileDevice& file, std::string_view content)
{
    // Where space runs out, a write is cut short without an error, and only the next one tells the cause.
    while (!content.empty()) {
        const qint64 written = file.write(content.data(), static_cast<qint64>(content.size()));
        if (written <= 0)
            return false;
        content.remove_prefix(written);
    }
    return true;
}

std::string readTextFile(const QString& path)
{
    if (QFileInfo(path).isDir())
        failToRead(path, translate("Files", "It is a folder.").text());
    QFile file(path);
    if (path.isEmpty() || !file.open(QIODevice::ReadOnly))
        failToRead(path, path.isEmpty() ? translate("Files", "The name is empty.").text() : errorOf(file));

    // In pieces, since a pipe or a device does not tell its size.
    constexpr qint64 mebibyte = 1 << 20;
    QByteArray bytes;
    for (QByteArray piece; !(piece = file.read(mebibyte)).isEmpty();) {
        bytes += piece;
        if (std::max<qint64>(bytes.size(), file.size()) > largestFileMebibytes * mebibyte)
            failToRead(path, translate("Files", "It is larger than the limit of %1 MiB.").arg(largestFileMebibytes));
    }
    if (file.error() != QFileDevice::NoError)
        failToRead(path, errorOf(file));
    if (bytes.isEmpty())
        failToRead(path, translate("Files", "It is empty.").text());

    // Without a byte order mark, the zero bytes of a first character in ASCII tell the encoding.
    const auto firstCharacter =
        static_cast<unsigned char>(bytes.front() == 0 && bytes.size() > 1 ? bytes.at(1) : bytes.front());
    if (const auto encoding = QStringConverter::encodingForData(bytes, firstCharacter > 0 ? firstCharacter : u'{'))
        return QString(QStringDecoder(*encoding).decode(bytes)).toStdString();
    return bytes.toStdString();
}

void writeFile(const QString& path, std::string_view content)
{
    requirePlace(path);
    const auto write = [&](QFileDevice& file) {
        return file.open(QIODevice::WriteOnly | QIODevice::Unbuffered) && writeAll(file, content);
    };
    if (isStream(QFileInfo(path))) {
        if (QFile stream(path); !write(stream))
            failToWrite(path, errorOf(stream));
        return;
    }
    if (QSaveFile file(path); !write(file) || !file.commit()) {
        const std::string comfort = translate("Files", "The file that was there is left as it was.").text();
        failToWrite(path, QFileInfo::exists(path) ? errorOf(file) + ' ' + comfort : errorOf(file));
    }
}

void requireRoom(const QString& path, std::string_view content)
{
    if (QSaveFile file(path); !file.open(QIODevice::WriteOnly | QIODevice::Unbuffered) || !writeAll(file, content))
        failToWrite(path, errorOf(file));
}

bool isSameFile(const QString& first, const QString& second)
{
    if (first.isEmpty() || second.isEmpty() || isStream(QFileInfo(first)))
        return false;
    const std::filesystem::path one = destinationOf(first);
    const std::filesystem::path other = destinationOf(second);
    std::error_code ignored;
    return one == other || std::filesystem::equivalent(one, other, ignored);
}

void requireNoInput(const QString& output, const QStringList& inputs)
{
    const QFileInfo target(output);
    if (!target.exists())
        return;
    const QString inside = target.canonicalFilePath() + u'/';
    for (const QString& input : inputs) {
        if (isSameFile(output, input) || QFileInfo(input).canonicalFilePath().startsWith(inside)) {
            failToWrite(output, translate("Files", "That would overwrite the input '%1'. Choose another name.")
                                    .arg(input.toStdString()));
        }
    }
}

void requireWritable(const QString& path)
{
    requirePlace(path);
    const QFileInfo info(path);
    if (isStream(info)) {
        if (!info.isWritable())
            failToWrite(path, translate("Files", "Permission is denied.").text());
        return;
    }
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        failToWrite(path, errorOf(file));
}

} // namespace layerbench
