#include "backends/onnxruntime/api/model_source.h"

#include "backends/onnxruntime/api/values.h"
#include "core/graph/bulk_data.h"
#include "core/text/strings.h"

#include <filesystem>
#include <limits>

namespace layerbench::ort {
namespace {

class WorkingFolder
{
public:
    explicit WorkingFolder(const std::string& folder) { std::filesystem::current_path(folder); }
    WorkingFolder(const WorkingFolder&) = delete;
    WorkingFolder& operator=(const WorkingFolder&) = delete;
    ~WorkingFolder() { std::filesystem::current_path(m_before, m_error); }

private:
    std::error_code m_error;
    std::filesystem::path m_before = std::filesystem::current_path(m_error);
};

} // namespace

Ort::Session ModelSource::open(const Ort::Env& environment, const Ort::SessionOptions& options) const
{
    if (!path.empty())
        return {environment, path.c_str(), options};
    // That is where the runtime looks for the external data of a model that has no file.
    const WorkingFolder folder(dataFolder.empty() ? "." : dataFolder);
    if (weights.empty())
        return {environment, bytes.data(), bytes.size(), options};

    std::vector<std::string> names;
    std::vector<Ort::Value> values;
    for (const onnx::TensorProto& weight : weights) {
        names.push_back(weight.name());
        values.push_back(Ort::Value::CreateTensor(Ort::AllocatorWithDefaultOptions(), weight.dims().data(),
                                                  weight.dims().size(), sharedType(weight.data_type())));
        std::ranges::copy(weight.raw_data(), static_cast<char*>(values.back().GetTensorMutableRawData()));
    }
    Ort::SessionOptions withWeights = options.Clone();
    withWeights.AddExternalInitializers(names, values);
    return {environment, bytes.data(), bytes.size(), withWeights};
}

std::string ModelSource::key() const
{
    if (path.empty())
        return std::to_string(std::hash<std::string>()(bytes));
    return shortHash(Message("%1 %2").arg(path, std::filesystem::last_write_time(path).time_since_epoch().count()));
}

ModelSource sourceOf(const onnx::ModelProto& model, const std::string& dataFolder)
{
    if (model.ByteSizeLong() > std::numeric_limits<int>::max())
        throw unsupported("The model would have more than the 2 GiB that protobuf can write.");
    ModelSource source{.dataFolder = dataFolder};
    reserveTransient(source.bytes, model.ByteSizeLong());
    if (!model.AppendToString(&source.bytes))
        throw unsupported("The model could not be written.");
    return source;
}

ModelSource withLargeWeightsApart(onnx::ModelProto model)
{
    std::vector<onnx::TensorProto> large;
    for (onnx::TensorProto& stored : *model.mutable_graph()->mutable_initializer()) {
        if (stored.raw_data().size() <= largestHeapBlock)
            continue;
        const std::unique_ptr<std::string> bytes(stored.release_raw_data());
        large.emplace_back(stored).set_raw_data(std::move(*bytes));
        stored.set_data_location(onnx::TensorProto::EXTERNAL);
        onnx::StringStringEntryProto& location = *stored.add_external_data();
        location.set_key("location");
        location.set_value(stored.name());
    }
    ModelSource source = sourceOf(model);
    source.weights = std::move(large);
    return source;
}

} // namespace layerbench::ort
