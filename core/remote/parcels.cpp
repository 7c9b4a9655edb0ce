#include "core/remote/parcels.h"

#include "core/host/cache.h"
#include "core/host/files.h"
#include "core/host/folders.h"
#include "core/host/host.h"
#include "core/remote/python_imports.h"
#include "core/workers/backend_table.h"

#include <QCryptographicHash>
#include <QDirIterator>
#include <QRegularExpression>

namespace layerbench {
namespace {

Parcel parcelOf(const QString& path)
{
    constexpr qint64 quickToRead = 256 << 10;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        failToRead(path, file.errorString().toStdString() + '.');
    std::optional<CacheEntry> kept;
    if (file.size() > quickToRead)
        kept.emplace("digests", UserFile{.path = path}.currentStamp());
    if (const std::optional<std::string> digest = kept ? kept->read() : std::nullopt)
        return {path, QByteArray::fromStdString(*digest), file.size()};
    QCryptographicHash hash(QCryptographicHash::Sha256);
    if (!hash.addData(&file))
        failToRead(path, file.errorString().toStdString() + '.');
    if (kept)
        kept->write(hash.result().toHex().toStdString());
    return {path, hash.result().toHex(), file.size()};
}

/// Of files by their places within one folder.
QString folderKeyOf(const std::map<QString, Parcel>& parcels)
{
    constexpr qsizetype digits = 32;
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (const auto& [place, parcel] : parcels)
        hash.addData(place.toUtf8() + '\0' + parcel.digest);
    return QString::fromLatin1(hash.result().toHex().left(digits));
}

/// By their names. The C library and NVIDIA's belong to the other machine.
std::map<QString, QString> portableLibrariesOf(const QStringList& binaries)
{
    static const QRegularExpression machinesOwn(
        R"(\A(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|mvec|util|cuda|cudart|cublas.*|cudnn.*|nv.*))\.so)");
    std::map<QString, QString> libraries = Host::librariesOf(binaries);
    std::erase_if(libraries, [](const auto& library) { return machinesOwn.match(library.first).hasMatch(); });
    return libraries;
}

/// A worker opens it at run time, so no header names it. It lies among that worker's other libraries.
void addOpenedLibrary(std::map<QString, QString>& libraries, const BackendSpec& spec)
{
    const QString name = QString::fromStdString(spec.libraryFile) + ".1";
    for (const auto& [other, path] : libraries) {
        if (const QFileInfo file(QFileInfo(path).dir(), name); file.exists()) {
            libraries.merge(portableLibrariesOf({file.filePath()}));
            libraries[name] = file.filePath();
            return;
        }
    }
}

} // namespace

QString agentProgram(const QString& folder)
{
    return folder + "/layerbench-agent";
}

Shipment programShipment(const QString& folder, const std::vector<std::string>& workers)
{
    QStringList programs{agentProgram(folder)};
    for (const std::string& worker : workers) {
        const QString name = QFileInfo(workerProgram(folder, worker)).fileName();
        for (const QFileInfo& file : QDir(folder).entryInfoList({name, name + "-*"}, QDir::Files)) // with its levels
            programs << file.filePath();
    }
    std::map<QString, Parcel> tree;
    for (const QString& program : programs)
        tree["bin/" + QFileInfo(program).fileName()] = parcelOf(program);

    std::map<QString, QString> libraries = portableLibrariesOf(programs);
    bool hasPython = false;
    for (const BackendSpec& spec : backendTable()) {
        const bool isSent = std::ranges::count(workers, spec.worker) > 0;
        hasPython |= isSent && spec.needsPython;
        if (isSent && !spec.libraryFile.empty())
            addOpenedLibrary(libraries, spec);
    }
    for (const auto& [name, path] : libraries)
        tree["lib/" + name] = parcelOf(path);
    const QDir root(folder + "/..");
    for (QDirIterator module(root.filePath("share/layerbench"), {"*.py"}, QDir::Files, QDirIterator::Subdirectories);
         hasPython && module.hasNext();) {
        const QString path = module.next();
        tree[root.relativeFilePath(path)] = parcelOf(path);
    }

    Shipment shipment{.program = "programs/" + folderKeyOf(tree)};
    for (auto& [place, parcel] : tree) {
        parcel.place = "store/" + QString::fromLatin1(parcel.digest);
        parcel.link = shipment.program + u'/' + place;
        shipment.parcels.push_back(parcel);
    }
    return shipment;
}

UserFile addUsersFile(Shipment& shipment, const UserFile& file)
{
    // They keep their folders, by which they find each other, and which tell variants of one name apart.
    std::map<QString, Parcel> group;
    for (const QString& path : file.allPaths() + (file.isWhole ? QStringList() : importedNeighboursOf(file.path)))
        group[QDir::cleanPath(path)] = parcelOf(path);
    const QString folder = "files/" + folderKeyOf(group);
    for (auto& [path, parcel] : group) {
        parcel.place = folder + path;
        if (std::ranges::count(shipment.parcels, parcel.place, &Parcel::place) == 0)
            shipment.parcels.push_back(parcel);
    }
    UserFile there = file;
    there.path = folder + QDir::cleanPath(file.path);
    for (auto& [input, path] : there.inputFiles)
        path = (folder + QDir::cleanPath(QString::fromStdString(path))).toStdString();
    return there;
}

} // namespace layerbench
