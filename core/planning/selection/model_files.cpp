#include "core/planning/selection/model_files.h"

#include "core/catalog/decoder_config.h"
#include "core/catalog/models/networks.h"
#include "core/catalog/syntax/case_syntax.h"
#include "core/host/files.h"
#include "core/host/folders.h"
#include "core/protocol/hdf5_status.h"
#include "core/text/strings.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>

#include <archive.h>
#include <archive_entry.h>

namespace layerbench {
namespace {

QByteArray firstBytesOf(const QString& path)
{
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) ? file.read(512) : QByteArray();
}

bool isArchive(const QString& path)
{
    return firstBytesOf(path).startsWith("PK\3\4") || (path.endsWith(".keras") && QFileInfo(path).isFile());
}

/// Nothing is written anywhere, so the names of the entries can do no harm.
std::string descriptionInArchive(const QString& path)
{
    const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
    const auto failAsBroken = [&] {
        const char* cause = archive_error_string(reader.get());
        failToRead(path, translate("Models", "It is a broken archive, or no .keras archive at all (%1).")
                             .arg(singleLine(cause ? cause : "")));
    };
    // This reader goes by the directory at the end, and so notices a file that was cut short.
    archive_read_support_format_zip_seekable(reader.get());
    if (archive_read_open_filename(reader.get(), QFile::encodeName(path).constData(), 1 << 16) != ARCHIVE_OK)
        failAsBroken();
    archive_entry* entry = nullptr;
    for (const char* name = nullptr; !name || std::string_view(name) != "config.json";
         name = archive_entry_pathname(entry)) {
        const int status = archive_read_next_header(reader.get(), &entry);
        if (status == ARCHIVE_EOF)
            failToRead(path, translate("Models", "The archive has no config.json, so it holds no Keras model.").text());
        if (status < ARCHIVE_WARN)
            failAsBroken();
    }
    std::string text;
    std::array<char, 1 << 16> block{};
    while (const la_ssize_t count = archive_read_data(reader.get(), block.data(), block.size())) {
        if (count < 0)
            failAsBroken();
        text.append(block.data(), count);
        // The size that an archive declares may be false.
        if (std::ssize(text) > largestModelDescription) {
            failToRead(path, translate("Models", "Its config.json unpacks to more than the limit of %1.")
                                 .arg(byteText(largestModelDescription)));
        }
    }
    return text;
}

[[noreturn]] void failAsTooLong(const QString& path)
{
    failToRead(path, translate("Models", "Its description of the model is longer than the limit of %1.")
                         .arg(byteText(largestModelDescription)));
}

bool isHdf5(const QString& path)
{
    return firstBytesOf(path).startsWith("\x89HDF");
}

std::string descriptionInHdf5(const QString& path)
{
    constexpr int patienceMs = 30'000;
    QProcess reader;
    reader.start(workerProgram(programFolder(), "hdf5"), {QFileInfo(path).absoluteFilePath()}, QIODevice::ReadOnly);
    if (!reader.waitForStarted())
        failToRead(
            path, translate("Models", "This LayerBench was built without HDF5. Save the model with to_json().").text());
    const bool hasEnded = reader.waitForFinished(patienceMs) && reader.exitStatus() == QProcess::NormalExit;
    const auto status = hasEnded ? static_cast<Hdf5Status>(reader.exitCode()) : Hdf5Status::Damaged;
    if (status == Hdf5Status::NoModel) {
        failToRead(path, translate("Models", "It holds no model, as when save_weights() wrote it. Give the file of "
                                             "model.save() or model.to_json().")
                             .text());
    }
    if (status != Hdf5Status::Printed)
        failToRead(path, translate("Models", "It is an HDF5 file that is damaged or cut short.").text());
    if (reader.bytesAvailable() > largestModelDescription)
        failAsTooLong(path);
    return reader.readAll().toStdString();
}

std::string descriptionInText(const QString& path)
{
    if (QFileInfo(path).size() > largestModelDescription)
        failAsTooLong(path);
    return readTextFile(path);
}

QString configFileOf(const QString& path)
{
    return QFileInfo(path).isDir() ? QDir(path).filePath("config.json") : path;
}

/// Nothing for any other file, whose own reader says what is wrong with it.
std::optional<std::string> transformersConfigIn(const QString& path)
{
    constexpr qint64 largestConfig = 4 << 20;
    const QFileInfo file(configFileOf(path));
    if (!file.isFile() || file.size() > largestConfig || isHdf5(path) || isArchive(path))
        return std::nullopt;
    try {
        std::string text = readTextFile(file.filePath());
        return isTransformersConfig(text) ? std::optional(std::move(text)) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace

std::optional<std::vector<Sweep>> decoderCasesIn(const QString& path)
{
    const std::optional<std::string> text = transformersConfigIn(path);
    try {
        return text ? std::optional(decoderCases(*text)) : std::nullopt;
    } catch (const InputError& error) {
        failToRead(configFileOf(path), error.what());
    }
}

ModelPointer loadModel(const QString& nameOrPath)
{
    std::vector<std::string> names;
    for (const ModelPointer& model : builtInModels()) {
        if (lowerCase(model->layer.name) == lowerCase(nameOrPath.toStdString()))
            return model;
        names.push_back(model->layer.name);
    }
    const QFileInfo file(nameOrPath);
    if (!file.exists() && !nameOrPath.contains(u'/') && !nameOrPath.contains(u'.'))
        throw InputError(translate("Models", "Unknown model '%1'.").arg(nameOrPath.toStdString()) + ' ' +
                         suggestion(nameOrPath.toStdString(), names));
    if (QStringList{"pt", "pth", "ckpt", "safetensors"}.contains(file.suffix().toLower()) && file.exists())
        failToRead(nameOrPath,
                   translate("Models", "Weights or a pickled model do not say what its inputs are. Load it in a "
                                       "function that returns (model, inputs), and name that as FILE.py:NAME.")
                       .text());

    if (transformersConfigIn(nameOrPath))
        failToRead(nameOrPath, translate("Models", "A language model's config.json stands for many cases, so it "
                                                   "cannot be a variant. Race two of those cases.")
                                   .text());

    const std::string text = isHdf5(nameOrPath)      ? descriptionInHdf5(nameOrPath)
                             : isArchive(nameOrPath) ? descriptionInArchive(nameOrPath)
                                                     : descriptionInText(nameOrPath);
    const bool isOurs = std::string_view(text).substr(0, 100).find(modelFormat) != std::string_view::npos;
    try {
        return (isOurs ? parseModel : parseKerasModel)(text, file.fileName().toStdString());
    } catch (const UnknownLayers&) {
        throw;
    } catch (const InputError& error) {
        failToRead(nameOrPath, error.what());
    }
}

bool isModelFile(const QString& path)
{
    static const QRegularExpression start(
        R"re(^\W*\{.*"(class_name\\?"\s*:|layerbench-model"|modelTopology"|weightsManifest"))re",
        QRegularExpression::DotMatchesEverythingOption);
    return isHdf5(path) || isArchive(path) || start.match(QString::fromUtf8(firstBytesOf(path))).hasMatch() ||
           transformersConfigIn(path);
}

std::vector<Shape> parseInputShapes(const std::string& text)
{
    try {
        return parseCaseSyntax("Input@" + text).inputs;
    } catch (const InputError& error) {
        throw InputError(translate("Models", "The input shape '%1': %2").arg(singleLine(text), error.what()));
    }
}

} // namespace layerbench
