#include "core/planning/workloads/model_hash.h"

#include "core/host/cache.h"
#include "core/host/files.h"

#include <QFile>
#include <QFileInfo>

namespace layerbench {

std::string contentHashOf(const UserFile& file, QCryptographicHash::Algorithm algorithm)
{
    QByteArray inputs;
    for (const auto& [name, path] : file.inputFiles)
        inputs += QByteArray::fromStdString(name) + '\0';
    const CacheEntry entry("hashes", QByteArray::number(algorithm) + inputs + file.currentStamp());
    if (std::optional<std::string> known = entry.read())
        return std::move(*known);

    QCryptographicHash hash(algorithm);
    for (const QString& path : file.allPaths()) {
        if (const QFileInfo info(path); info.exists() && !info.isFile())
            failToRead(path, translate("Models", "It is no file.").text());
        QFile part(path);
        if (!part.open(QIODevice::ReadOnly) || !hash.addData(&part))
            failToRead(path, part.errorString().toStdString() + '.');
    }
    hash.addData(inputs);
    std::string text = hash.result().toHex().left(fileHashLength).toStdString();
    entry.write(text);
    return text;
}

} // namespace layerbench
