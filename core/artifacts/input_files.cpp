#include "core/artifacts/input_files.h"

#include "core/host/files.h"
#include "core/host/folders.h"

#include <QCoreApplication>
#include <QDirIterator>

namespace layerbench {

QStringList filesOf(const Workers& workers)
{
    QStringList files{QCoreApplication::applicationFilePath(), workerProgram(workers.folder, "reference"),
                      workerProgram(workers.folder, "roofs")};
    for (const BackendSpec& spec : backendTable())
        files << workerProgram(workers.folder, spec.worker);
    for (const BackendInfo& backend : workers.backends)
        files << backend.program << backend.arguments.value(0);
    for (const UserFile& file : workers.files)
        files << file.allPaths();
    return files;
}

QStringList artifactsAround(const QStringList& contenderFolders)
{
    QStringList files;
    QStringList folders = contenderFolders;
    for (const QString& folder : contenderFolders) {
        const QDir caseFolder = QFileInfo(folder).dir();
        for (const char* name : {"case.json", "model.json", "report.json"})
            files << caseFolder.filePath(name);
        for (const char* name : {"inputs", "weights", "upstream"})
            folders << caseFolder.filePath(name);
    }
    folders.removeDuplicates();
    for (const QString& folder : folders) {
        for (QDirIterator each(folder, QDir::Files, QDirIterator::Subdirectories); each.hasNext();)
            files << each.next();
    }
    return files;
}

void requireNoInput(const ArtifactLayout& layout, const QStringList& inputs)
{
    for (const ArtifactFile& file : layout.files())
        requireNoInput(layout.root + u'/' + file.path, inputs);
    // These are emptied first.
    for (const CaseFolder& folder : layout.folders) {
        QStringList names{"inputs", "weights", "upstream"};
        for (const auto& [contender, name] : folder.contenders)
            names << name;
        for (const QString& name : names)
            requireNoInput(layout.root + u'/' + folder.name + u'/' + name, inputs);
    }
}

} // namespace layerbench
