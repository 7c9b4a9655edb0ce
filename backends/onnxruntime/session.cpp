#include "backends/onnxruntime/session.h"

#include "backends/onnxruntime/api/thread_pool.h"
#include "backends/onnxruntime/api/values.h"
#include "backends/onnxruntime/optimised_graph.h"
#include "backends/onnxruntime/options.h"
#include "backends/runtime/engine/timing.h"

#include <cstring>

namespace layerbench::ort {

struct Session::State
{
    SessionSettings settings;
    std::shared_ptr<const ModelSource> source; ///< until it has no further use
    std::optional<std::vector<std::string>> nodes;
    std::chrono::nanoseconds setup{};
    std::chrono::nanoseconds firstCall{};

    std::set<std::string> varyingOutputs;
    Properties inPlaceOutputs;

    ThreadStarter ownThreads;
    Ort::Env environment = sharedEnvironment();
    Ort::Session session{nullptr};
    Ort::RunOptions runOptions;
    Ort::MemoryInfo hostMemory = Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);
    Ort::MemoryInfo gpuMemory{nullptr};
    Ort::Allocator gpuAllocator{nullptr};
    std::vector<std::string> outputNames;
    std::map<std::string, Ort::Value> inputs;
    std::vector<Ort::Value> buffers;                                     ///< of the outputs that keep theirs
    std::vector<std::pair<std::string, const OrtMemoryInfo*>> allocated; ///< the other outputs
    Ort::IoBinding binding{nullptr};

    State(SessionSettings given, std::shared_ptr<const ModelSource> model)
        : settings(std::move(given)), source(std::move(model))
    {
        const auto load = [&] {
            Ort::SessionOptions options = optionsFor(settings);
            if (!settings.profileFolder.empty())
                addProfiling(options);
            setup = timeOf([&] { session = source->open(environment, options); });
            for (std::size_t i = 0; i < session.GetOutputCount(); ++i)
                outputNames.emplace_back(session.GetOutputNameAllocated(i, Ort::AllocatorWithDefaultOptions()).get());
            if (const std::optional<int> gpu = gpuNumberOf(settings.device)) {
                gpuMemory = Ort::MemoryInfo("Cuda", OrtArenaAllocator, *gpu, OrtMemTypeDefault);
                gpuAllocator = Ort::Allocator(session, gpuMemory);
            }
        };
        guarded(load, source->path.empty() ? reasons::libraryError : reasons::modelError);
        if (!settings.isTimed || !settings.profileFolder.empty())
            source = {};
    }

    void addProfiling(Ort::SessionOptions& options)
    {
        ownThreads.cpus = settings.cpus;
        ownThreads.giveThreads(options, settings.threads);
        options.EnableProfiling((settings.profileFolder + "/log").c_str());
        if (canSaveGraph(settings))
            saveGraphIn(settings.profileFolder, options);
    }

    void setInputs(const NamedTensors& tensors)
    {
        inputs.clear();
        for (const auto& [name, tensor] : tensors)
            inputs.emplace(name, valueOf(tensor));
        for (std::size_t i = 0; i < session.GetInputCount(); ++i) {
            const Ort::TypeInfo type = session.GetInputTypeInfo(i);
            const ONNXType kind = type.GetONNXType() == ONNX_TYPE_OPTIONAL
                                      ? type.GetOptionalTypeInfo().GetOptionalElementType().GetONNXType()
                                      : type.GetONNXType();
            const auto input = inputs.find(session.GetInputNameAllocated(i, Ort::AllocatorWithDefaultOptions()).get());
            if (kind == ONNX_TYPE_SEQUENCE && input != inputs.end()) {
                std::vector<Ort::Value> elements;
                elements.push_back(std::move(input->second));
                input->second = Ort::Value::CreateSequence(elements);
            }
        }
    }

    bool isPlainTensor(std::size_t output) const
    {
        const Ort::TypeInfo type = session.GetOutputTypeInfo(output);
        return type.GetONNXType() == ONNX_TYPE_TENSOR &&
               type.GetTensorTypeAndShapeInfo().GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_STRING;
    }

    /// Many files declare the shape of the example that they were exported with. The runtime runs them at other sizes
    /// too, but then refuses a buffer.
    bool isAsDeclared(std::size_t output, const Ort::Value& value) const
    {
        const Ort::TypeInfo type = session.GetOutputTypeInfo(output);
        const Shape declared = type.GetTensorTypeAndShapeInfo().GetShape();
        const auto fits = [](Index wanted, Index size) { return wanted < 0 || wanted == size; };
        return declared.empty() || std::ranges::equal(declared, value.GetTensorTypeAndShapeInfo().GetShape(), fits);
    }

    const OrtMemoryInfo* memoryOf(std::size_t output) const
    {
        return gpuMemory && isPlainTensor(output) ? gpuMemory : hostMemory;
    }

    /// The first call's outputs cannot serve: one may be an input or a weight, which poison would ruin.
    void giveOutputsBuffers(const std::set<std::string>& varying)
    {
        const std::vector<std::string> names = binding.GetOutputNames();
        const std::vector<Ort::Value> first = binding.GetOutputValues();
        for (std::size_t i = 0; i < names.size(); ++i) {
            const std::size_t output = std::ranges::find(outputNames, names[i]) - outputNames.begin();
            if (inPlaceOutputs.contains(names[i]))
                continue;
            if (!isPlainTensor(output) || varying.contains(names[i]) || !isAsDeclared(output, first[i])) {
                allocated.emplace_back(names[i], memoryOf(output));
                continue;
            }
            const Ort::TensorTypeAndShapeInfo info = first[i].GetTensorTypeAndShapeInfo();
            const Shape shape = info.GetShape();
            OrtAllocator* allocator = gpuMemory ? static_cast<OrtAllocator*>(gpuAllocator)
                                                : static_cast<OrtAllocator*>(Ort::AllocatorWithDefaultOptions());
            buffers.push_back(
                Ort::Value::CreateTensor(allocator, shape.data(), shape.size(), sharedType(info.GetElementType())));
            binding.BindOutput(names[i].c_str(), buffers.back());
        }
    }

    void run()
    {
        // The runtime would take the last call's result for a buffer to fill.
        for (const auto& [name, memory] : allocated)
            binding.BindOutput(name.c_str(), memory);
        session.Run(runOptions, binding);
    }

    /// Into ordinary memory, whatever the device is.
    OutputTensors runUnbound()
    {
        Ort::IoBinding plain(session);
        for (const auto& [name, value] : inputs)
            plain.BindInput(name.c_str(), value);
        for (const std::string& name : outputNames)
            plain.BindOutput(name.c_str(), hostMemory);
        session.Run(runOptions, plain);
        return outputsOf(plain);
    }

    /// A model can list one value as several outputs, and a binding holds it once.
    OutputTensors outputsOf(const Ort::IoBinding& used) const
    {
        const std::vector<std::string> names = used.GetOutputNames();
        const std::vector<Ort::Value> values = used.GetOutputValues();
        OutputTensors outputs;
        for (const std::string& name : outputNames)
            outputs.push_back(tensorsOf(values.at(std::ranges::find(names, name) - names.begin())));
        return outputs;
    }

    const std::vector<std::string>& optimisedNodes()
    {
        if (!nodes) {
            nodes = source ? optimisedNodesOf(*source, settings) : std::vector<std::string>();
            source = {};
        }
        return *nodes;
    }
};

Session::Session(const SessionSettings& settings, std::shared_ptr<const ModelSource> source)
    : m_state(std::make_unique<State>(settings, std::move(source)))
{
}

Session::Session(const SessionSettings& settings, const onnx::ModelProto& model, const std::string& dataFolder)
    : Session(settings, std::make_shared<const ModelSource>(sourceOf(model, dataFolder)))
{
}

Session::Session(const SessionSettings& settings, const std::string& path)
    : Session(settings, std::make_shared<const ModelSource>(ModelSource{.path = path}))
{
}

Session::~Session() = default;

void Session::bind(NamedTensors inputs, const std::set<std::string>& varying, const Properties& inPlace)
{
    guarded([&, &state = *m_state] {
        state.setInputs(std::exchange(inputs, {}));
        state.binding = Ort::IoBinding(state.session);
        state.buffers.clear();
        state.allocated.clear();
        for (const auto& [name, value] : state.inputs)
            state.binding.BindInput(name.c_str(), value); // which copies it to a GPU
        for (std::size_t i = 0; i < state.outputNames.size(); ++i)
            state.binding.BindOutput(state.outputNames[i].c_str(), state.memoryOf(i));
        for (const auto& [output, input] : inPlace)
            state.binding.BindOutput(output.c_str(), state.inputs.at(input));
        state.inPlaceOutputs = inPlace;
        state.binding.SynchronizeInputs();
        state.firstCall = timeOf([&] { state.run(); });
        state.giveOutputsBuffers(varying);
        state.varyingOutputs = varying;
    });
}

void Session::bindLike(const Session& other)
{
    bind(other.inputs(), other.m_state->varyingOutputs, other.m_state->inPlaceOutputs);
}

std::string Session::endProfiling()
{
    return guarded(
        [&] { return std::string(m_state->session.EndProfilingAllocated(Ort::AllocatorWithDefaultOptions()).get()); });
}

void Session::call()
{
    guarded([&] { m_state->run(); });
}

NamedTensors Session::inputs() const
{
    NamedTensors tensors;
    for (const auto& [name, value] : m_state->inputs)
        tensors[name] = std::move(tensorsOf(value).at(0));
    return tensors;
}

OutputTensors Session::groupedOutputs()
{
    return guarded([&state = *m_state] {
        // The runtime has no call that reads or writes a GPU's memory, so there it must copy the outputs itself.
        if (state.gpuMemory)
            return state.runUnbound();
        for (Ort::Value& buffer : state.buffers) {
            if (const std::size_t bytes = byteCountOf(buffer))
                std::memset(buffer.GetTensorMutableRawData(), 0xff, bytes); // NaN in every floating type
        }
        state.run();
        return state.outputsOf(state.binding);
    });
}

std::vector<OnnxTensor> Session::outputs()
{
    std::vector<OnnxTensor> all;
    for (std::vector<OnnxTensor>& tensors : groupedOutputs())
        std::ranges::move(tensors, std::back_inserter(all));
    return all;
}

OutputTensors Session::evaluate(const NamedTensors& inputs)
{
    return guarded([&] {
        m_state->setInputs(inputs);
        return m_state->runUnbound();
    });
}

Prepared Session::prepared() const
{
    return {{implementation(), Origin::Library}, m_state->setup, m_state->firstCall};
}

std::string Session::implementation() const
{
    const std::vector<std::string>& nodes = m_state->optimisedNodes();
    return levelNameOf(m_state->settings.mode) + (nodes.empty() ? "" : ": " + kindsOfNodes(nodes));
}

void Session::forgetSource()
{
    m_state->source = {};
}

std::string Session::plan() const
{
    std::string text;
    for (const std::string& line : m_state->optimisedNodes())
        text += line + '\n';
    return text.empty() ? implementation() + '\n' : text;
}

} // namespace layerbench::ort
