#include "backends/onnxruntime/api/model_source.h"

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
    return {environment, bytes.data(), bytes.size(), options};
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

} // namespace layerbench::ort
