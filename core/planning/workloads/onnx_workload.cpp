#include "core/planning/workloads/onnx_workload.h"

#include "core/host/files.h"
#include "core/host/folders.h"
#include "core/planning/selection/command_text.h"
#include "core/planning/workloads/model_hash.h"
#include "core/report/data/labels.h"
#include "core/text/strings.h"
#include "core/workers/worker_process.h"

#include <QFileInfo>

namespace layerbench {
namespace {

/// It stands for all of a file's batch sizes, whatever they are called there.
constexpr auto anyBatch = "batch";

std::optional<Index> sizeIn(const std::string& text)
{
    bool isNumber = false;
    const Index size = QString::fromStdString(text).toLongLong(&isNumber);
    return isNumber && size >= 0 && size <= maximumElementCount ? std::optional(size) : std::nullopt;
}

class OnnxWorkload : public Workload
{
public:
    explicit OnnxWorkload(FileCase fileCase) : m_case(std::move(fileCase)) {}

    PrepareRequest request() const override
    {
        OnnxCase onnx{.path = m_case.file.path.toStdString(), .inputFiles = m_case.file.inputFiles};
        for (const auto& [name, value] : m_case.arguments)
            onnx.sizes[name] = sizeIn(value).value_or(1);
        return {.caseText = m_case.text(), .pass = m_case.pass, .onnx = onnx};
    }

    Oracle oracle() const override { return directOracle(OracleKind::Unoptimised); }

    /// Its weights and given inputs, which every backend holds.
    std::optional<double> memoryFor(const Contender& /*contender*/) const override
    {
        double bytes = 0;
        for (const QString& path : m_case.file.allPaths())
            bytes += static_cast<double>(QFileInfo(path).size());
        return bytes;
    }

private:
    FileCase m_case;
};

/// Under another name, it is known by its first field, the version of the format. No text starts with that byte.
bool meansOnnx(const QString& typed)
{
    QFile file(typed);
    return typed.endsWith(".onnx", Qt::CaseInsensitive) ||
           (QFileInfo(typed).isFile() && file.open(QIODevice::ReadOnly) && file.read(1) == "\x08");
}

OnnxFacts inspected(const UserFile& file)
{
    const QString program = workerProgram(programFolder(), onnxBackend().worker);
    if (!QFileInfo::exists(program))
        failToRead(file.path, onnxBackend().title + ": " + reasonText({reasons::notBuilt}));
    try {
        WorkerProcess worker(program);
        return worker.ask(InspectRequest{{.path = file.path.toStdString(), .inputFiles = file.inputFiles}});
    } catch (const Failure& failure) {
        const Reason& reason = failure.reason();
        failToRead(file.path, reason.code == reasons::modelError ? reason.detail : reasonText(reason));
    }
}

UserFile openOnnx(const QString& typed, const Properties& inputFiles)
{
    UserFile file{.path = QFileInfo(typed).absoluteFilePath(),
                  .name = stemOf(typed),
                  .kind = WorkloadKind::Onnx,
                  .isWhole = true};
    for (const auto& [name, path] : inputFiles) {
        std::string input = name;
        if (input.empty()) {
            const std::vector<OnnxInput> inputs = inspected({.path = file.path}).inputs;
            if (inputs.size() != 1) {
                throw InputError(translate("Models", "'%1' has %2 inputs, so say which one '%3' is: NAME=FILE.npy.")
                                     .arg(file.title(), inputs.size(), path));
            }
            input = inputs[0].name;
        }
        file.inputFiles[input] = QFileInfo(QString::fromStdString(path)).absoluteFilePath().toStdString();
    }
    file.onnx = inspected(file);
    file.stamp = file.currentStamp();
    file.hash = contentHashOf(file, QCryptographicHash::Blake2b_160); // several times as fast as SHA-256
    return file;
}

bool hasOpenSize(const UserFile& file, const std::string& name)
{
    return std::ranges::any_of(file.onnx.openSizes, [&](const OpenSize& size) {
        return size.name == name || (size.isBatch && name == anyBatch);
    });
}

Properties onnxSizes(const UserFile& file, Properties given, std::optional<Index> batch)
{
    if (batch && !given.emplace(anyBatch, std::to_string(*batch)).second)
        throw InputError(translate("Functions", "The parameter '%1' is given twice.").arg(anyBatch));
    for (auto& [name, value] : given) {
        if (!hasOpenSize(file, name))
            throw InputError(noSuchSize(file, name));
        const std::optional<Index> size = sizeIn(value);
        if (!size) {
            throw InputError(translate("Models", "The size '%1' must be a whole number from 0 to %2, not '%3'.")
                                 .arg(name, maximumElementCount, value));
        }
        value = std::to_string(*size);
    }
    Properties sizes;
    std::vector<std::string> missing;
    for (const OpenSize& size : file.onnx.openSizes) {
        if (given.contains(size.name))
            sizes[size.name] = given[size.name];
        else if (size.isBatch)
            sizes[size.name] = given.contains(anyBatch) ? given[anyBatch] : "1";
        else
            missing.push_back(size.name);
    }
    if (!missing.empty()) {
        throw InputError(
            translate("Models", "'%1' leaves sizes open: %2. Give each, as in --dim %3. Its inputs are %4.")
                .arg(file.title(), joined(missing, ", "), shellQuoted(missing[0] + "=128"), inputsText(file)));
    }
    return sizes;
}

} // namespace

std::string inputsText(const UserFile& file)
{
    std::vector<std::string> inputs;
    inputs.reserve(file.onnx.inputs.size());
    for (const OnnxInput& input : file.onnx.inputs)
        inputs.push_back(singleLine(input.name + ": " + input.description));
    return joined(inputs, "; ");
}

std::string noSuchSize(const UserFile& file, const std::string& name)
{
    return translate("Models", "'%1' has no open size '%2'. Its inputs are %3.")
        .arg(file.title(), name, inputsText(file));
}

FileKind onnxKind()
{
    return {WorkloadKind::Onnx,
            meansOnnx,
            openOnnx,
            hasOpenSize,
            onnxSizes,
            [](FileCase each) -> std::unique_ptr<Workload> { return std::make_unique<OnnxWorkload>(std::move(each)); },
            translate("Plan", "None of the chosen backends can run this model. Choose %1."),
            translate("Continuation", "This run needs the model %1, from files that have not changed since. Add it, or "
                                      "name it with --model.")};
}

} // namespace layerbench
