#include "core/planning/workloads/workloads.h"

#include "core/planning/workloads/case_workloads.h"
#include "core/planning/workloads/function_workload.h"
#include "core/planning/workloads/module_workload.h"
#include "core/planning/workloads/onnx_workload.h"
#include "core/planning/workloads/variants.h"

namespace layerbench {

std::vector<FileKind> fileKinds()
{
    return {functionKind(), moduleKind(), kerasModuleKind(), onnxKind()};
}

FileKind fileKindOf(WorkloadKind kind)
{
    const std::vector<FileKind> kinds = fileKinds();
    return *std::ranges::find(kinds, kind, &FileKind::kind);
}

std::optional<FileKind> modelKindOf(const QString& typed)
{
    for (const FileKind& kind : fileKinds()) {
        if (traitsOf(kind.kind).isUsersModel() && kind.isMeant(typed))
            return kind;
    }
    return std::nullopt;
}

UserFile reopened(const UserFile& file)
{
    // The window asks after every click, and reading a large ONNX file takes a second.
    thread_local std::map<std::pair<QString, Properties>, UserFile> latest;
    const auto isCurrent = [](const UserFile& each) { return each.stamp == each.currentStamp(); };
    UserFile& known = latest[{file.location(), file.inputFiles}];
    if (!isCurrent(known))
        known = isCurrent(file) ? file : fileKindOf(file.kind).open(file.location(), file.inputFiles);
    return known;
}

std::vector<Properties> argumentsOf(const FileSweep& sweep, std::optional<Index> batch)
{
    std::vector<Properties> all = sweep.combinations();
    const FileKind kind = fileKindOf(sweep.file.kind);
    for (Properties& arguments : all)
        arguments = kind.arguments(sweep.file, std::move(arguments), batch);
    return all;
}

void forEachWorkload(const Selection& selection, const WorkloadVisitor& visit)
{
    if (!selection.variants.empty()) {
        forEachVariantWorkload(selection, visit);
        return;
    }
    forEachCaseWorkload(selection, visit);
    std::map<std::string, QString> paths;
    for (const FileSweep& sweep : selection.files) {
        const UserFile& file = sweep.file;
        const FileKind kind = fileKindOf(file.kind);
        for (const Properties& arguments : argumentsOf(sweep, selection.batch)) {
            const auto [earlier, isNew] = paths.emplace(file.caseText(arguments), file.path);
            if (earlier->second != file.path) {
                throw InputError(
                    translate("Plan", "'%1' and '%2' have the same content, so their results could not be told apart.")
                        .arg(earlier->second.toStdString(), file.path.toStdString()));
            }
            if (!isNew)
                continue;
            for (const Pass pass : traitsOf(file.kind).isUsersModel() ? selection.passes : std::vector{Pass::Forward}) {
                visit(*kind.workload({file, arguments, pass}), {.caseText = earlier->first,
                                                                .layer = file.name,
                                                                .kind = file.kind,
                                                                .usersFile = file.title(),
                                                                .columns = arguments,
                                                                .pass = pass,
                                                                .status = Status::Ok});
            }
        }
    }
}

const UserFile* fileOf(const Result& result, const Workers& workers)
{
    const auto file = std::ranges::find_if(workers.files, [&](const UserFile& each) {
        return each.kind == result.kind && each.caseText(result.columns) == result.caseText &&
               (!result.variant || isFileOf(*result.variant, each)) &&
               (each.stamp.isEmpty() || each.stamp == each.currentStamp());
    });
    return file == workers.files.end() ? nullptr : &*file;
}

std::unique_ptr<Workload> workloadOf(const Result& result, const Workers& workers)
{
    if (!result.traits().isUsersFile())
        return caseWorkload(parseCase(result.caseText, workers.models), result.pass);
    const UserFile* file = fileOf(result, workers);
    return file ? fileKindOf(file->kind).workload({*file, result.columns, result.pass}) : nullptr;
}

} // namespace layerbench
