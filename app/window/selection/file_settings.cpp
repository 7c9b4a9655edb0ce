#include "app/window/selection/file_settings.h"

#include <QSettings>

namespace layerbench {
namespace {

constexpr auto functionsKey = "selection/ownFunctions";
constexpr auto modelsKey = "selection/ownModels";

/// A line for the file, one for the name, and one for each parameter.
QString linesOfSweep(const FileSweep& sweep)
{
    QStringList lines{sweep.file.path, QString::fromStdString(sweep.file.name)};
    for (const FileParameter& parameter : sweep.parameters)
        lines << QString::fromStdString(parameter.text());
    return lines.join(u'\n');
}

FileSweep sweepOfLines(const QString& setting, WorkloadKind kind)
{
    const QStringList lines = setting.split(u'\n');
    FileSweep sweep{{.path = lines.value(0), .name = lines.value(1).toStdString(), .kind = kind}};
    for (const QString& line : lines.mid(2))
        sweep.parameters.push_back(
            (kind == WorkloadKind::Function ? parseParameter : parseDimension)(line.toStdString()));
    return sweep;
}

QVariantMap settingOfModel(const FileSweep& sweep)
{
    QVariantMap inputs;
    for (const auto& [name, path] : sweep.file.inputFiles)
        inputs[QString::fromStdString(name)] = QString::fromStdString(path);
    return {{"lines", linesOfSweep(sweep)},
            {"isOnnx", sweep.file.kind == WorkloadKind::Onnx},
            {"isWhole", sweep.file.isWhole},
            {"inputs", inputs}};
}

FileSweep modelOfSetting(const QVariantMap& setting)
{
    FileSweep sweep = sweepOfLines(setting["lines"].toString(),
                                   setting["isOnnx"].toBool() ? WorkloadKind::Onnx : WorkloadKind::Module);
    sweep.file.isWhole = setting["isWhole"].toBool();
    const QVariantMap inputs = setting["inputs"].toMap();
    for (const auto& [name, path] : inputs.asKeyValueRange())
        sweep.file.inputFiles[name.toStdString()] = path.toString().toStdString();
    return sweep;
}

} // namespace

void saveOwnFiles(const std::vector<FileSweep>& sweeps)
{
    QStringList functions;
    QVariantList models;
    for (const FileSweep& sweep : sweeps) {
        if (traitsOf(sweep.file.kind).isUsersModel())
            models << settingOfModel(sweep);
        else
            functions << linesOfSweep(sweep);
    }
    QSettings settings;
    settings.setValue(functionsKey, functions);
    settings.setValue(modelsKey, models);
}

std::vector<FileSweep> savedOwnFiles()
{
    const QSettings settings;
    std::vector<FileSweep> sweeps;
    const auto addIfSound = [&](const auto& read) {
        try {
            sweeps.push_back(read());
        } catch (const InputError& error) {
            qWarning("%s", error.what());
        }
    };
    for (const QString& setting : settings.value(functionsKey).toStringList())
        addIfSound([&] { return sweepOfLines(setting, WorkloadKind::Function); });
    for (const QVariant& setting : settings.value(modelsKey).toList())
        addIfSound([&] { return modelOfSetting(setting.toMap()); });
    return sweeps;
}

} // namespace layerbench
