#include "backends/onnxruntime/direct_answer.h"
#include "backends/onnxruntime/job.h"
#include "backends/onnxruntime/options.h"
#include "backends/onnxruntime/output_sketches.h"
#include "backends/onnxruntime/output_traits.h"
#include "backends/onnxruntime/small_models.h"
#include "core/onnx/file/model_inputs.h"
#include "core/onnx/file/model_parts.h"
#include "core/onnx/file/npy_tensor.h"
#include "core/onnx/file/seeded_inputs.h"
#include "core/onnx/reading/reader.h"

#include <cstring>
#include <filesystem>
#include <fstream>

namespace layerbench::ort {
namespace {

/// What is wrong with a user's file is no breach of the protocol.
auto blamingTheFile(const auto& work)
{
    try {
        return work();
    } catch (const InputError& error) {
        throw Failure(Status::Failed, {reasons::modelError, error.what()});
    }
}

void requireKnownVersions(const onnx::ModelProto& model)
{
    if (const Index opset = standardOpsetOf(model); opset > newestOpset()) {
        throw InputError(Message("It has opset %1, and this ONNX Runtime runs up to opset %2. Export it for that "
                                 "opset, or name a newer build of the runtime.")
                             .arg(opset, newestOpset()));
    }
    if (model.ir_version() > newestIrVersion()) {
        throw InputError(Message("It has IR version %1, and this ONNX Runtime reads up to version %2. Save it with "
                                 "that version, or name a newer build of the runtime.")
                             .arg(model.ir_version(), newestIrVersion()));
    }
}

void writeOutputTensors(const OutputTensors& outputs, const std::string& folder)
{
    for (std::size_t number = 0; number < outputs.size(); ++number) {
        for (std::size_t part = 0; part < outputs[number].size(); ++part) {
            const Message file(outputs[number].size() == 1 ? "%1/outputs/%2.npy" : "%1/outputs/%2_%3.npy");
            writeNpyTensor(file.arg(folder, number, part), outputs[number][part]);
        }
    }
}

void writePlanText(const std::string& plan, const std::string& folder)
{
    std::filesystem::create_directories(folder);
    if (!(std::ofstream(folder + "/plan.txt") << plan << std::flush))
        throw InputError(Message("Cannot write '%1/plan.txt': %2.").arg(folder, std::strerror(errno)));
}

class FileJob : public Job
{
public:
    FileJob(SessionSettings settings, OnnxCase onnx, std::string inputsFolder)
        : m_settings(std::move(settings)), m_case(std::move(onnx)), m_inputsFolder(std::move(inputsFolder))
    {
    }

    Prepared prepare() override
    {
        Terminals terminals;
        NamedTensors inputs = blamingTheFile([&] {
            OnnxFile file = openOnnxFile(m_case.path);
            requireKnownVersions(file.model);
            NamedTensors tensors = inputTensorsOf(file, m_case, m_inputsFolder);
            if (!m_inputsFolder.empty())
                terminals = terminalsOf(file.model.graph(), tensors);
            m_varying = outputsOfVaryingShape(file.model.graph());
            m_ranked = rankedOutputs(file.model.graph());
            return tensors;
        });
        const bool seeds = inputs.size() > m_case.inputFiles.size();
        load();
        try {
            m_session->bind(std::move(inputs), m_varying);
        } catch (const Failure& failure) {
            if (failure.status() != Status::Failed || !seeds)
                throw;
            throw Failure(Status::Failed, {failure.reason().code, failure.reason().detail +
                                                                      " (If the sizes or the seeded inputs do not "
                                                                      "suit the model, give real inputs as .npy "
                                                                      "files.)"});
        }
        Prepared prepared = m_session->prepared();
        prepared.terminals = std::move(terminals);
        return prepared;
    }

    Session& session() override { return *m_session; }
    OnnxFile model() const override
    {
        return blamingTheFile([&] { return openOnnxFile(m_case.path); });
    }

    Answer check(const CheckRequest& request) override
    {
        if (request.isDirect) {
            return blamingTheFile(
                [&] { return directAnswer(m_case.path, m_session->inputs(), plainOutputs(), request.judgedType); });
        }
        const OutputTensors outputs = m_session->groupedOutputs();
        if (!request.folder.empty()) {
            writeOutputTensors(outputs, request.folder);
            writePlanText(m_session->plan(), request.folder);
        }
        return {.tensors = sketchesOf(outputs, m_ranked, areFinite(outputs) ? OutputTensors() : plainOutputs())};
    }

    Converted convert(const std::string& folder) override
    {
        OnnxFile file = model();
        auto& initializers = *file.model.mutable_graph()->mutable_initializer();
        const auto isReplaced = [&](const onnx::TensorProto& each) { return m_case.inputFiles.contains(each.name()); };
        initializers.erase(std::remove_if(initializers.begin(), initializers.end(), isReplaced), initializers.end());

        const OnnxEvaluator evaluate = [&](const onnx::ModelProto& constants) {
            std::vector<OnnxTensor> all;
            for (std::vector<OnnxTensor>& tensors : Session(plainSettings(), constants, file.folder).evaluate({})) {
                if (tensors.size() != 1)
                    throw unsupported("It makes a sequence of its constants, and the op graph has only tensors.");
                all.push_back(std::move(tensors[0]));
            }
            return all;
        };
        const NamedTensors inputs = m_session->inputs();
        auto graph = blamingTheFile(
            [&] { return std::make_shared<Graph>(readOnnx({file.model, file.folder, inputs, evaluate}, folder)); });
        if (!areFinite(m_session->groupedOutputs()))
            throw unsupported("Its outputs hold infinity or NaN, and this backend's check cannot compare those.");
        return {.graph = std::move(graph)};
    }

private:
    /// Some files load only with optimisations. Failing without them is no fault of the file.
    void load()
    {
        try {
            m_session.emplace(m_settings, m_case.path);
        } catch (const Failure& failure) {
            if (m_settings.mode != unoptimisedMode || failure.status() != Status::Failed)
                throw;
            SessionSettings optimised = m_settings;
            optimised.mode = modeNames().front();
            const Session trial(optimised, m_case.path); // throws for a file that is broken
            throw unsupported("ONNX Runtime loads it only with optimisations. Without them: " +
                              failure.reason().detail);
        }
    }

    OutputTensors plainOutputs() const
    {
        try {
            return Session(plainSettings(), m_case.path).evaluate(m_session->inputs());
        } catch (const Failure& failure) {
            throw unsupported("It does not run on the CPU without optimisations: " + failure.reason().detail);
        }
    }

    SessionSettings m_settings;
    OnnxCase m_case;
    std::string m_inputsFolder;
    std::set<std::string> m_varying;
    std::vector<bool> m_ranked;
    std::optional<Session> m_session;
};

} // namespace

OnnxFacts inspectFile(const OnnxCase& onnx)
{
    return blamingTheFile([&] {
        const OnnxFile file = openOnnxFile(onnx.path);
        const OnnxModelInputs inputs(file.model.graph(), onnx.inputFiles);
        return OnnxFacts{inputs.described(), inputs.openSizes(), file.dataFiles, standardOpsetOf(file.model),
                         parameterCountOf(file.model)};
    });
}

std::unique_ptr<Job> fileJob(const SessionSettings& settings, const OnnxCase& onnx, const std::string& inputsFolder)
{
    return std::make_unique<FileJob>(settings, onnx, inputsFolder);
}

} // namespace layerbench::ort
