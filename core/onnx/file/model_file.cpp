#include "core/onnx/file/model_file.h"

#include "core/onnx/file/external_data.h"
#include "core/onnx/file/model_parts.h"
#include "core/onnx/file/onnx_tensor.h"
#include "core/text/message.h"
#include "core/text/strings.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <limits>

namespace layerbench {
namespace {

struct ForeignFormat
{
    std::size_t offset = 0;
    std::string_view mark;
    std::string_view description;
};

/// What people are known to name in place of a model.
constexpr std::array foreignFormats{
    ForeignFormat{0, "version https://git-lfs", "a Git LFS pointer. `git lfs pull` fetches the model"},
    ForeignFormat{0, "PK\3\4", "a zip archive, as PyTorch's and Keras's own files are"},
    ForeignFormat{0, "\x1f\x8b", "a gzip archive"},
    ForeignFormat{257, "ustar", "a tar archive"},
    ForeignFormat{0, "\x89HDF", "an HDF5 file"},
    ForeignFormat{0, "\x93NUMPY", "a NumPy array"},
    ForeignFormat{0, "GGUF", "a GGUF file"},
    ForeignFormat{4, "TFL3", "a TensorFlow Lite model"},
    ForeignFormat{4, "ORTM", "in ONNX Runtime's own .ort format"},
    ForeignFormat{7, std::string_view("\0{\"", 3), "a safetensors file, which holds only weights"},
    ForeignFormat{0, "<", "an HTML or XML page, as a failed download leaves"},
    ForeignFormat{0, "\n<", "an HTML or XML page, as a failed download leaves"},
    ForeignFormat{0, "{", "JSON text"},
    ForeignFormat{0, "ir_version", "in ONNX's text format"},
    ForeignFormat{0, "\x80", "a Python pickle"},
};

/// Every writer starts a model with its IR version, which is field 1 and a small number.
bool startsLikeModel(std::string_view start)
{
    return start.starts_with('\x08') && (start.size() == 1 || (start[1] > 0 && start[1] < 64));
}

/// Where the first of the model's fields that does not fit into the file would end.
std::optional<Index> endOfCutField(std::istream& file, Index fileSize)
{
    constexpr std::uint32_t numberField = 0;
    constexpr std::uint32_t sizedField = 2;
    google::protobuf::io::IstreamInputStream stream(&file);
    google::protobuf::io::CodedInputStream coded(&stream);
    while (const std::uint32_t tag = coded.ReadTag()) {
        std::uint64_t number = 0;
        if (tag % 8 != numberField && tag % 8 != sizedField)
            return std::nullopt;
        if (!coded.ReadVarint64(&number))
            return fileSize + 1;
        if (tag % 8 == numberField)
            continue;
        if (number > std::numeric_limits<int>::max())
            return std::nullopt;
        if (const Index end = coded.CurrentPosition() + static_cast<Index>(number); end > fileSize)
            return end;
        if (!coded.Skip(static_cast<int>(number)))
            return std::nullopt;
    }
    return std::nullopt;
}

std::string whyNoModel(std::istream& file, Index fileSize, bool isWellFormed)
{
    std::string start(std::min<Index>(fileSize, 512), '\0');
    file.clear();
    file.seekg(0).read(start.data(), std::ssize(start));
    for (const ForeignFormat& format : foreignFormats) {
        if (start.size() > format.offset && start.substr(format.offset).starts_with(format.mark))
            return Message("It is no ONNX model, but %1.").arg(format.description);
    }
    if (!startsLikeModel(start))
        return "It is no ONNX model.";
    if (fileSize > std::numeric_limits<int>::max()) {
        return Message("It has %1, and protobuf reads at most 2 GiB. Save its weights as external data.")
            .arg(byteText(static_cast<double>(fileSize)));
    }
    if (const std::optional<Index> end = endOfCutField(file.seekg(0), fileSize))
        return Message("It is cut short: it has %1 of at least %2 bytes.").arg(fileSize, *end);
    return isWellFormed ? "It is cut short, or is no ONNX model: it holds no graph."
                        : "It is damaged, or is no ONNX model: protobuf cannot read it.";
}

Index sizeOfModelFile(const std::string& path)
{
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (error)
        throw InputError(Message("It cannot be read: %1.").arg(error.message()));
    if (std::filesystem::is_directory(status))
        throw InputError("It is a folder. Name the .onnx file in it.");
    if (!std::filesystem::is_regular_file(status))
        throw InputError("It is a pipe or a device. A model is read several times, so it must be an ordinary file.");
    const auto size = static_cast<Index>(std::filesystem::file_size(path));
    if (size == 0)
        throw InputError("It is empty.");
    return size;
}

} // namespace

OnnxFile openOnnxFile(const std::string& path)
{
    const Index size = sizeOfModelFile(path);
    std::ifstream stream(path, std::ios::binary);
    if (!stream)
        throw InputError(Message("It cannot be read: %1.").arg(std::strerror(errno)));
    OnnxFile file{.folder = std::filesystem::absolute(path).parent_path()};
    const bool isWellFormed = size <= std::numeric_limits<int>::max() && file.model.ParseFromIstream(&stream);
    if (!isWellFormed || !file.model.has_graph() || !file.model.has_ir_version())
        throw InputError(whyNoModel(stream, size, isWellFormed));
    if (file.model.opset_import().empty())
        throw InputError("It is cut short, or older than ONNX 1.0: it names no opset.");

    std::set<std::string> dataFiles;
    for (const onnx::TensorProto* tensor : storedTensorsOf(file.model)) {
        if (tensor->data_location() == onnx::TensorProto::EXTERNAL)
            dataFiles.insert(externalDataOf(*tensor, file.folder).location);
    }
    file.dataFiles.assign(dataFiles.begin(), dataFiles.end());
    return file;
}

Index parameterCountOf(const onnx::ModelProto& model)
{
    constexpr Index most = Index{1} << 50;
    Index count = 0;
    for (const onnx::TensorProto* tensor : storedTensorsOf(model)) {
        const Index elements = checkedElementCount(Shape(tensor->dims().begin(), tensor->dims().end()), tensor->name());
        if (tensor->data_type() != onnx::TensorProto::INT64 && !tensor->dims().empty())
            count = std::min(count + elements, most);
    }
    return count;
}

} // namespace layerbench
