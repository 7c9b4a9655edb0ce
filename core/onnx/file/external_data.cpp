#include "core/onnx/file/external_data.h"

#include "core/onnx/file/element_type.h"
#include "core/onnx/file/onnx_tensor.h"
#include "core/text/message.h"
#include "core/text/strings.h"

#include <charconv>
#include <filesystem>

namespace layerbench {
namespace {

Index externalByteCount(const onnx::StringStringEntryProto& entry, const std::string& tensor)
{
    const std::string& text = entry.value();
    Index count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error != std::errc() || end != text.data() + text.size() || count < 0 || count > Index{1} << 60) {
        throw InputError(Message("The external data of the tensor '%1' has the %2 '%3', which is no number of bytes.")
                             .arg(singleLine(tensor), entry.key(), singleLine(text)));
    }
    return count;
}

bool leavesFolder(const std::filesystem::path& relative)
{
    return relative.empty() || relative.is_absolute() || *relative.begin() == "..";
}

std::filesystem::path pathWithinFolder(const std::string& location, const std::string& modelFolder)
{
    namespace fs = std::filesystem;
    const Message outside("Its external data '%1' %2 outside the model's folder. Only files within it are read.");
    // ONNX Runtime takes a location that starts with a star for an address in its own memory.
    if (leavesFolder(fs::path(location).lexically_normal()) || location.starts_with('*'))
        throw InputError(outside.arg(singleLine(location), "lies"));
    std::error_code error;
    const fs::path folder = fs::canonical(modelFolder.empty() ? "." : modelFolder, error);
    fs::path path = fs::canonical(folder / location, error);
    if (error) {
        throw InputError(Message("It lacks its external data: '%1' is missing from the model's folder (%2).")
                             .arg(singleLine(location), error.message()));
    }
    if (leavesFolder(path.lexically_relative(folder)))
        throw InputError(outside.arg(singleLine(location), "is reached by a link that leads") +
                         " If you trust the link, copy the model and its data into one folder, as `cp -L` does.");
    if (!fs::is_regular_file(path, error))
        throw InputError(Message("It lacks its external data: '%1' is no ordinary file.").arg(singleLine(location)));
    return path;
}

} // namespace

ExternalData externalDataOf(const onnx::TensorProto& stored, const std::string& modelFolder)
{
    const Index count = checkedElementCount(Shape(stored.dims().begin(), stored.dims().end()), stored.name());
    const OnnxElementType* type = findOnnxElementType(stored.data_type());
    const auto needed = static_cast<Index>(type ? type->bytesOf(count) : 0);
    ExternalData data;
    for (const onnx::StringStringEntryProto& entry : stored.external_data()) {
        if (entry.key() == "location") { // of several, each is tested, whichever the runtime may take
            data.path = pathWithinFolder(entry.value(), modelFolder);
            data.location = std::filesystem::path(entry.value()).lexically_normal();
        } else if (entry.key() == "offset") {
            data.offset = externalByteCount(entry, stored.name());
        } else if (entry.key() == "length") {
            data.length = externalByteCount(entry, stored.name());
        }
    }
    if (data.path.empty()) {
        throw InputError(
            Message("It lacks its external data: the tensor '%1' names no file.").arg(singleLine(stored.name())));
    }
    if (data.length == 0)
        data.length = needed;
    const auto size = static_cast<Index>(std::filesystem::file_size(data.path));
    if (const Index end = data.offset + std::max(data.length, needed); end > size) {
        throw InputError(
            Message("Its external data '%1' is cut short: it has %2 bytes, and the tensor '%3' ends at %4.")
                .arg(singleLine(data.location), size, singleLine(stored.name()), end));
    }
    return data;
}

} // namespace layerbench
