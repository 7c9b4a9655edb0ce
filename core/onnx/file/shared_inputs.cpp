#include "core/onnx/file/shared_inputs.h"

#include "core/onnx/file/element_type.h"
#include "core/onnx/file/input_needs.h"
#include "core/onnx/file/npy_tensor.h"
#include "core/text/json.h"
#include "core/text/message.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>

namespace layerbench {
namespace {

std::string sharedInputPath(const std::string& folder, std::size_t number)
{
    return folder + "/input_" + std::to_string(number) + ".npy";
}

/// The order of the rival's inputs where they have the same names, and else our own.
std::vector<std::string> inRivalsOrder(const std::vector<std::string>& names, const std::string& namesPath)
{
    const Json saved = Json::parse(std::ifstream(namesPath), nullptr, false);
    if (!saved.is_array())
        return names;
    const auto rivals = saved.get<std::vector<std::string>>();
    return std::ranges::is_permutation(rivals, names) ? rivals : names;
}

bool meetsNeeds(const OnnxTensor& tensor, const OnnxTensor& own, const InputNeeds& needs)
{
    if (!onnxElementType(tensor.type).valueOf)
        return true;
    const std::vector<double> numbers = tensor.numbers();
    if (!needs.fixed.empty())
        return numbers == own.numbers();
    return std::ranges::all_of(numbers, [&](double number) {
        return number >= needs.low.value_or(number) && number <= needs.high.value_or(number) &&
               (!needs.isIndex || number == std::round(number));
    });
}

/// A rival's input in the type of our own, if it can stand in for that.
std::optional<OnnxTensor> inPlaceOf(const OnnxTensor& own, OnnxTensor rivals, const InputNeeds& needs)
{
    const auto isFloating = [](const OnnxTensor& tensor) {
        return onnxElementType(tensor.type).kind == OnnxElementType::Kind::Floating;
    };
    if (rivals.shape != own.shape || isFloating(rivals) != isFloating(own))
        return std::nullopt;
    const std::optional<OnnxTensor> cast = isFloating(own) ? onnxTensorOf(own.type, own.shape, rivals.numbers())
                                                           : losslessCast(std::move(rivals), own.type);
    return cast && meetsNeeds(*cast, own, needs) ? cast : std::nullopt;
}

} // namespace

void shareInputs(std::map<std::string, OnnxTensor>& inputs, const onnx::GraphProto& graph, const OnnxValues& values,
                 const OnnxCase& onnx, const std::string& folder)
{
    std::vector<std::string> names;
    for (const onnx::ValueInfoProto& input : graph.input()) {
        if (inputs.contains(input.name()))
            names.push_back(input.name());
    }
    std::size_t count = 0;
    while (std::filesystem::exists(sharedInputPath(folder, count)))
        ++count;
    const std::string namesPath = folder + "/names.json";
    if (count == 0) {
        std::ofstream(namesPath) << jsonText(names);
        // The first one comes last, since it tells a reader that all are there.
        for (std::size_t number = names.size(); number-- > 0;) {
            const std::string path = sharedInputPath(folder, number);
            writeNpyTensor(path + ".part", inputs.at(names[number]));
            std::filesystem::rename(path + ".part", path);
        }
    }
    if (count != names.size())
        return;
    names = inRivalsOrder(names, namesPath);
    std::map<std::string, OnnxTensor> taken;
    for (std::size_t number = 0; number < count; ++number) {
        const std::string& name = names[number];
        if (onnx.inputFiles.contains(name))
            continue;
        std::optional<OnnxTensor> tensor =
            inPlaceOf(inputs.at(name), readNpyTensor(sharedInputPath(folder, number)), needsOfInput(values, name));
        if (!tensor)
            return;
        taken[name] = std::move(*tensor);
    }
    for (auto& [name, tensor] : taken)
        inputs[name] = std::move(tensor);
}

} // namespace layerbench
