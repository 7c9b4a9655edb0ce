#include "app/cli/options/file_options.h"

#include "core/planning/workloads/onnx_workload.h"
#include "core/planning/workloads/workloads.h"

#include <QFileInfo>

namespace layerbench {
namespace {

/// "size=1,2" is for every file that it may be meant for, and "NAME:size=1,2" for the one of that name.
struct Addressed
{
    std::string owner;
    QString rest;

    bool isFor(const std::string& name) const { return owner.empty() || owner == name; }
};

/// An ONNX file's own names may hold a colon too.
Addressed addressedAmong(const std::vector<std::string>& names, const QString& text)
{
    const qsizetype colon = text.section(u'=', 0, 0).indexOf(u':');
    const std::string owner = text.left(std::max<qsizetype>(colon, 0)).toStdString();
    return std::ranges::count(names, owner) > 0 ? Addressed{owner, text.mid(colon + 1)} : Addressed{{}, text};
}

std::vector<FileSweep> functionsOf(const CommandLine& line)
{
    std::vector<FileSweep> sweeps;
    for (const QString& typed : line.values("function"))
        sweeps.push_back({fileKindOf(WorkloadKind::Function).open(typed, {})});
    for (const QString& text : line.values("param")) {
        const qsizetype colon = text.section(u'=', 0, 0).indexOf(u':');
        const Addressed addressed{text.left(std::max<qsizetype>(colon, 0)).toStdString(), text.mid(colon + 1)};
        const FileParameter parameter = parseParameter(addressed.rest.toStdString());
        const auto takesIt = [&](const FileSweep& sweep) { return addressed.isFor(sweep.file.name); };
        if (std::ranges::none_of(sweeps, takesIt))
            throw InputError(
                translate("Selection", "--%1 %2 belongs to no --%3.").arg("param", text.toStdString(), "function"));
        for (FileSweep& sweep : sweeps) {
            if (takesIt(sweep))
                sweep.parameters.push_back(parameter);
        }
    }
    return sweeps;
}

Properties inputFilesFor(const std::string& model, const std::vector<std::string>& all, const CommandLine& line)
{
    Properties files;
    for (const QString& text : line.values("input")) {
        const Addressed addressed = addressedAmong(all, text);
        const qsizetype equals = QFileInfo::exists(addressed.rest) ? -1 : addressed.rest.indexOf(u'=');
        const std::string name = addressed.rest.left(std::max<qsizetype>(equals, 0)).toStdString();
        if (addressed.isFor(model) && !files.emplace(name, addressed.rest.mid(equals + 1).toStdString()).second)
            throw InputError(
                translate("Selection", "--input %1 is for an input that has a file already.").arg(text.toStdString()));
    }
    return files;
}

void addDimension(std::vector<FileSweep>& sweeps, const QString& text)
{
    std::vector<std::string> names(sweeps.size());
    std::ranges::transform(sweeps, names.begin(), [](const FileSweep& sweep) { return sweep.file.name; });
    const Addressed addressed = addressedAmong(names, text);
    const FileParameter dimension = parseDimension(addressed.rest.toStdString());
    bool isTaken = false;
    for (FileSweep& sweep : sweeps) {
        if (addressed.isFor(sweep.file.name) && fileKindOf(sweep.file.kind).hasParameter(sweep.file, dimension.name)) {
            sweep.parameters.push_back(dimension);
            isTaken = true;
        }
    }
    if (!isTaken && sweeps.size() == 1 && sweeps[0].file.kind == WorkloadKind::Onnx)
        throw InputError(noSuchSize(sweeps[0].file, dimension.name));
    if (!isTaken)
        throw InputError(
            translate("Selection", "--dim %1 is no open size of an ONNX file, and no parameter of a module's function.")
                .arg(text.toStdString()));
}

std::vector<FileSweep> usersModelsOf(const CommandLine& line)
{
    std::vector<std::pair<QString, FileKind>> named;
    std::vector<std::string> onnxNames;
    for (const QString& typed : line.values("model")) {
        if (const std::optional<FileKind> kind = modelKindOf(typed)) {
            named.emplace_back(typed, *kind);
            if (kind->kind == WorkloadKind::Onnx)
                onnxNames.push_back(stemOf(typed));
        }
    }
    if (line.has("input") && onnxNames.empty())
        throw InputError(translate("Selection", "--input belongs to a --model that is an ONNX file.").text());
    std::vector<FileSweep> sweeps;
    sweeps.reserve(named.size());
    for (const auto& [typed, kind] : named)
        sweeps.push_back({kind.open(typed, inputFilesFor(stemOf(typed), onnxNames, line))});
    for (const QString& text : line.values("dim"))
        addDimension(sweeps, text);
    return sweeps;
}

} // namespace

std::vector<FileSweep> fileSweepsOf(const CommandLine& line)
{
    std::vector<FileSweep> sweeps = usersModelsOf(line);
    std::ranges::move(functionsOf(line), std::back_inserter(sweeps));
    return sweeps;
}

} // namespace layerbench
