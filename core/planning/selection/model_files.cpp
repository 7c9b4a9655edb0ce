#include "core/planning/selection/model_files.h"

#include "core/catalog/models/networks.h"
#include "core/catalog/syntax/case_syntax.h"
#include "core/host/files.h"
#include "core/text/strings.h"

#include <QFile>
#include <QFileInfo>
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

} // namespace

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
    if (firstBytesOf(nameOrPath).startsWith("\x89HDF"))
        failToRead(nameOrPath,
                   translate("Models", "It is an HDF5 file. Load it in Keras 3, and save it as NAME.keras.").text());

    const std::string text = isArchive(nameOrPath) ? descriptionInArchive(nameOrPath) : readTextFile(nameOrPath);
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
    static const QRegularExpression start(R"re(^\W*\{.*"(class_name"\s*:|layerbench-model"))re",
                                          QRegularExpression::DotMatchesEverythingOption);
    return isArchive(path) || start.match(QString::fromUtf8(firstBytesOf(path))).hasMatch();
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
