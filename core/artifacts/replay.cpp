#include "core/artifacts/replay.h"

#include "core/check/checking.h"
#include "core/check/draws.h"
#include "core/graph/npy/npy.h"
#include "core/host/files.h"
#include "core/protocol/case_data.h"
#include "core/report/files/result_json.h"

#include <QDir>

#include <cmath>

namespace layerbench {
namespace {

QStringList subfoldersOf(const QString& folder)
{
    QStringList paths;
    for (const QFileInfo& entry : QDir(folder).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name))
        paths << entry.filePath();
    return paths;
}

void requireGivenTensors(const std::string& folder, const Graph& graph, Pass pass)
{
    for (const SeededTensor& given : storedTensors(graph, pass)) {
        withElementOf(graph.tensors[given.tensor].type,
                      [&]<typename Element>(Element) { givenRows<Element>(graph, given, folder); });
    }
}

} // namespace

QStringList contenderFoldersIn(const QString& folder)
{
    if (!QFileInfo(folder).isDir())
        failToRead(folder, translate("Replay", "It is no folder.").text());
    QStringList found;
    for (const QString& caseFolder :
         QFileInfo::exists(folder + "/case.json") ? QStringList(folder) : subfoldersOf(folder)) {
        for (const QString& each : subfoldersOf(caseFolder)) {
            if (QFileInfo::exists(each + "/flagfile") || QFileInfo::exists(each + "/result.json"))
                found << each;
        }
    }
    if (found.empty())
        failToRead(folder, translate("Replay", "It holds no artifacts. `layerbench artifacts` writes them.").text());
    return found;
}

Result storedResultIn(const QString& contenderFolder)
{
    return parseFile(contenderFolder + "/result.json", [](std::string_view text) {
        const Json json = parseJson(text);
        return readResult(JsonReader(json));
    });
}

void Replay::add(const QString& contenderFolder, const Result& planned, const Case& layerCase)
{
    Stored stored{QFileInfo(contenderFolder).absolutePath()};
    const Graph graph = lower(layerCase, planned.pass);
    if (!m_readCaseFolders.contains(stored.caseFolder))
        requireGivenTensors(stored.caseFolder.toStdString(), graph, planned.pass);
    m_readCaseFolders << stored.caseFolder;

    const Result before = storedResultIn(contenderFolder);
    // A built-in model's numbers may have been stored without its dropout, which its count of operations tells.
    const bool isOfSameWork =
        graph.drawingSteps.empty() || (before.cost && before.cost->flops == costOf(graph, planned.pass).flops);
    for (const AnswerPart& part :
         before.status == Status::Ok && isOfSameWork ? answerParts(graph, planned.pass) : std::vector<AnswerPart>()) {
        const std::vector numbers =
            readNpy<float>(contenderFolder.toStdString() + '/' + part.file, graph.tensors[part.tensor].shape);
        // Updates follow from the gradients, and other draws give other outputs.
        if (part.kind != AnswerPart::Kind::Update && !drawsRandomNumbers(graph))
            stored.answer.tensors.push_back(sketchOf<float>(part.name, numbers));
    }
    if (!m_stored.try_emplace({planned.caseText, planned.pass, planned.contender}, std::move(stored)).second)
        failToRead(contenderFolder, translate("Replay", "Another folder holds the same case and contender.").text());
}

std::string Replay::tensorFolder(const Result& result) const
{
    return m_stored.at({result.caseText, result.pass, result.contender}).caseFolder.toStdString();
}

void Replay::afterCheck(const Result& result, const Graph& graph, WorkerProcess& worker, const Answer* expected)
{
    Answer stored = m_stored.at({result.caseText, result.pass, result.contender}).answer;
    if (stored.tensors.empty() || result.check.value().status == CheckStatus::Failed)
        return;
    // Another machine may rightly take the other side of a kink, and only a whole reference tells that there is none.
    if (!expected || !expected->scope.silenced.empty() || !expected->scope.examples.empty())
        stored.tensors.resize(graph.outputs.size());
    // Both may be off by as much as is allowed.
    const DataType type = dataTypeNamed(result.contender.dataType);
    for (std::size_t i = 0; i < stored.tensors.size(); ++i) {
        TensorSketch& tensor = stored.tensors[i];
        tensor.slack = toleranceOf(type) * tensor.norm;
        if (const TensorSketch* right = expected ? &expected->tensors.at(i) : nullptr)
            tensor.slack +=
                2 * right->slack * std::sqrt(static_cast<double>(tensor.size) / static_cast<double>(right->size));
        if (!tensor.finite)
            throw Failure(Status::Wrong, {reasons::differsFromStored,
                                          Message("The stored %1 holds NaN or infinity.").arg(tensor.name)});
    }
    if (const std::optional<Reason> wrong = judge(stored, worker.ask(CheckRequest{}), type).wrong)
        throw Failure(Status::Wrong, {reasons::differsFromStored, wrong->detail});
}

} // namespace layerbench
