#include "core/artifacts/artifact_writer.h"

#include "core/graph/npy/npy.h"
#include "core/host/files.h"
#include "core/planning/flagfile.h"
#include "core/protocol/case_data.h"
#include "core/report/data/sources.h"
#include "core/report/files/report_json.h"
#include "core/report/files/result_json.h"
#include "core/text/strings.h"

#include <QDir>
#include <QStorageInfo>

namespace layerbench {
namespace {

void makeFolder(const QString& path)
{
    if (!QDir().mkpath(path))
        failToWrite(path, translate("Artifacts", "The folder cannot be made.").text());
}

/// A link goes, and what it points to stays.
void removeFolder(const QString& path)
{
    if (QFileInfo(path).isSymLink())
        QFile::remove(path);
    else
        QDir(path).removeRecursively();
}

/// writeFile() would follow a link out of the folder.
void replaceFile(const QString& path, std::string_view content)
{
    if (QFileInfo(path).isSymLink())
        QFile::remove(path);
    writeFile(path, content);
}

void writeGivenTensors(const QString& folder, const Graph& graph, Pass pass)
{
    for (const char* name : {"/inputs", "/weights", "/upstream"})
        removeFolder(folder + name);
    for (const SeededTensor& given : storedTensors(graph, pass)) {
        const TensorInfo& info = graph.tensors[given.tensor];
        const std::string path = folder.toStdString() + '/' + given.file;
        withElementOf(info.type, [&]<typename Element>(Element) {
            writeNpy<Element>(path, info.shape, seededRows<Element>(info, given.seed));
        });
    }
}

std::string logOf(const Result& result, const std::string& printed)
{
    std::string log =
        Message("%1, %2, on %3: %4\n")
            .arg(result.caseText, passNames.of(result.pass), result.contender.backend, statusNames.of(result.status));
    if (result.status != Status::Ok)
        log += reasonJson(result.reason)["reason"].get<std::string>() + '\n';
    const std::string& last = result.workerEnd ? result.workerEnd->standardError : printed;
    return log + (last.empty() ? "The worker printed nothing.\n" : "The last that the worker printed:\n" + last + '\n');
}

} // namespace

ArtifactWriter::ArtifactWriter(ArtifactLayout layout, Report planned)
    : m_layout(std::move(layout)), m_planned(std::move(planned))
{
    if (!m_layout.collisions.empty())
        throw InputError(joined(m_layout.collisions, " ") + ' ' +
                         translate("Artifacts", "Nothing was written.").text());
    const QFileInfo root(m_layout.root);
    if (root.dir() == QDir::temp())
        QDir().mkdir(m_layout.root, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    makeFolder(m_layout.root);
    requireWritable(m_layout.root + "/case.json");
    std::int64_t bytes = 0;
    for (const ArtifactFile& file : m_layout.files())
        bytes += file.bytes - (file.bytes > 0 ? QFileInfo(m_layout.root + u'/' + file.path).size() : 0);
    if (const qint64 free = QStorageInfo(m_layout.root).bytesAvailable(); free >= 0 && bytes > free) {
        failToWrite(m_layout.root, translate("Artifacts", "The artifacts need %1, and %2 are free.")
                                       .arg(byteText(static_cast<double>(bytes)), byteText(static_cast<double>(free))));
    }
}

QString ArtifactWriter::caseFolder(const Result& result)
{
    const CaseFolder& folder = m_layout.folderOf(result);
    QString path = m_layout.root + u'/' + folder.name;
    if (m_begun.insert(path).second) {
        makeFolder(path);
        replaceFile(path + "/case.json", folder.identity());
        for (const ModelPointer& model : modelsOf({folder.layerCase}))
            replaceFile(path + "/model.json", modelText(*model) + '\n');
        writeGivenTensors(path, lower(folder.layerCase, folder.pass), folder.pass);
    }
    return path;
}

QString ArtifactWriter::contenderFolder(const Result& result)
{
    QString path = caseFolder(result) + u'/' + m_layout.folderOf(result).contenders.at(result.contender);
    if (m_begun.insert(path).second) {
        removeFolder(path);
        makeFolder(path);
    }
    return path;
}

void ArtifactWriter::writeResult(const Result& result)
{
    const QString folder = contenderFolder(result);
    writeFile(folder + "/result.json", resultJson(result).dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
    writeFile(folder + "/flagfile", flagfileText(m_planned, result));
    writeFile(folder + "/log.txt", logOf(result, m_logs[folder]));
}

void ArtifactWriter::afterCheck(const Result& result, const Graph& /*graph*/, WorkerProcess& worker,
                                const Answer* /*expected*/)
{
    writeResult(result); // so that a later export knows the folder, even if this run is killed
    const QString folder = contenderFolder(result);
    worker.ask(CheckRequest{.folder = folder.toStdString()});
    m_logs[folder] = worker.lastWords().standardError;
}

void ArtifactWriter::afterRun(const Report& report)
{
    std::map<QString, std::vector<std::size_t>> byCase;
    for (const std::size_t index : report.allIndices()) {
        const Result& result = report.results[index];
        // Without a check it has no tensors, and its case may be too large to have any.
        if (m_planned.results[index].status != Status::Ok ||
            (!result.check && (result.status == Status::Cancelled || result.status == Status::OutOfMemory)))
            continue;
        writeResult(result);
        byCase[caseFolder(result)].push_back(index);
    }
    for (const auto& [folder, indices] : byCase)
        replaceFile(folder + "/report.json", reportText(narrowed(report, indices)));
}

} // namespace layerbench
