#include "core/planning/workloads/workloads.h"

#include "core/planning/workloads/case_workloads.h"
#include "core/planning/workloads/function_workload.h"

namespace layerbench {

std::vector<FileKind> fileKinds()
{
    return {functionKind()};
}

FileKind fileKindOf(WorkloadKind kind)
{
    const std::vector<FileKind> kinds = fileKinds();
    return *std::ranges::find(kinds, kind, &FileKind::kind);
}

UserFile reopened(const UserFile& file)
{
    return fileKindOf(file.kind).open(file.location());
}

void forEachWorkload(const Selection& selection, const WorkloadVisitor& visit)
{
    forEachCaseWorkload(selection, visit);
    std::map<std::string, QString> paths;
    for (const FileSweep& sweep : selection.files) {
        const UserFile& file = sweep.file;
        const FileKind kind = fileKindOf(file.kind);
        for (const Properties& arguments : sweep.combinations()) {
            const auto [earlier, isNew] = paths.emplace(file.caseText(arguments), file.path);
            if (earlier->second != file.path) {
                throw InputError(
                    translate("Plan", "'%1' and '%2' have the same content, so their results could not be told apart.")
                        .arg(earlier->second.toStdString(), file.path.toStdString()));
            }
            if (!isNew)
                continue;
            const std::unique_ptr<Workload> workload = kind.workload(file, arguments);
            visit(*workload, {.caseText = earlier->first,
                              .layer = file.name,
                              .kind = file.kind,
                              .usersFile = file.title(),
                              .columns = arguments,
                              .status = Status::Ok,
                              .cost = workload->cost()});
        }
    }
}

std::unique_ptr<Workload> workloadOf(const Result& result, const Workers& workers)
{
    if (!result.traits().isUsersFile())
        return caseWorkload(parseCase(result.caseText, workers.models), result.pass);
    const auto file = std::ranges::find_if(
        workers.files, [&](const UserFile& each) { return each.caseText(result.columns) == result.caseText; });
    return file == workers.files.end() ? nullptr : fileKindOf(file->kind).workload(*file, result.columns);
}

} // namespace layerbench
