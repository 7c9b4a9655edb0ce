#include "core/report/data/free_texts.h"

#include "core/workers/backend_table.h"

#include <utility>

namespace layerbench {
namespace {

void visitProperties(Properties& properties, const TextVisitor& visitor)
{
    for (const auto& [oldKey, oldValue] : std::exchange(properties, {})) {
        std::string key = oldKey;
        std::string value = oldValue;
        visitor(value, key == "executable" ? TextKind::Program : TextKind::Prose);
        visitor(key, TextKind::Prose);
        properties.emplace(key, value);
    }
}

void visitBackend(std::string& backend, const TextVisitor& visitor)
{
    const BackendSpec* spec = findBackendSpec(backend);
    const std::size_t known = spec ? spec->id.size() : 0;
    std::string rest = backend.substr(known);
    visitor(rest, TextKind::Prose);
    backend = backend.substr(0, known) + rest;
}

void visitResult(Result& result, const TextVisitor& visitor)
{
    const auto visit = [&](std::initializer_list<std::string*> texts) {
        for (std::string* text : texts)
            visitor(*text, TextKind::Prose);
    };
    Contender& contender = result.contender;
    visitor(contender.source, TextKind::Source);
    visitBackend(contender.backend, visitor);
    visitProperties(result.columns, visitor);
    visit({&contender.feature, &contender.version, &result.caseDetail, &result.reason.detail, &result.usersFile,
           &result.implementation.text});
    if (result.isImported()) {
        const TextKind kind = result.importedFrom == "hyperfine" ? TextKind::Shell : TextKind::Command;
        visitor(result.caseText, kind);
        visitor(result.layer, kind);
        visit({&contender.device, &contender.mode, &contender.dataType});
    } else if (result.traits().isUsersFile() || (result.model && !result.model->fileName.empty())) {
        visit({&result.caseText, &result.layer});
    }
    for (Reason& warning : result.warnings)
        visit({&warning.detail});
    if (result.model) {
        visit({&result.model->fileName});
        for (ModelPart& part : result.model->parts) {
            for (std::string& name : part.names)
                visit({&name});
        }
    }
    if (result.check)
        visit({&result.check->reason});
    if (result.workerEnd)
        visit({&result.workerEnd->standardOutput, &result.workerEnd->standardError});
}

} // namespace

void visitFreeTexts(Report& report, const TextVisitor& visitor)
{
    visitor(report.name, TextKind::Source);
    for (std::string* text : {&report.command, &report.programVersion, &report.machine.system})
        visitor(*text, TextKind::Prose);
    for (auto& [flag, values] : report.selection) {
        for (std::string& value : values)
            visitor(value, TextKind::Prose);
    }
    visitProperties(report.tags, visitor);
    for (auto& [oldName, properties] : std::exchange(report.backends, {})) {
        std::string name = oldName;
        visitBackend(name, visitor);
        visitProperties(properties, visitor);
        report.backends.emplace(name, std::move(properties));
    }
    for (Reason& warning : report.warnings)
        visitor(warning.detail, TextKind::Prose);
    for (Report& source : report.sources)
        visitFreeTexts(source, visitor);
    for (Result& result : report.results)
        visitResult(result, visitor);
}

} // namespace layerbench
