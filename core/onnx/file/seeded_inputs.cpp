#include "core/onnx/file/seeded_inputs.h"

#include "core/graph/seeded_data.h"
#include "core/onnx/file/element_type.h"
#include "core/onnx/file/input_needs.h"
#include "core/onnx/file/model_inputs.h"
#include "core/onnx/file/shared_inputs.h"
#include "core/text/strings.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

/// What an input of lengths should hold: the first open size that is no batch, or else the first second axis.
double sequenceLengthOf(const onnx::GraphProto& graph, const std::map<std::string, OnnxTensor>& tensors)
{
    std::optional<Index> length;
    for (const onnx::ValueInfoProto& input : graph.input()) {
        const onnx::TensorShapeProto& declared = input.type().tensor_type().shape();
        const auto tensor = tensors.find(input.name());
        for (int axis = 1; tensor != tensors.end() && axis < declared.dim_size(); ++axis) {
            const bool hasStepsFirst = axis == 1 && namesBatch(declared.dim(axis).dim_param());
            if (declared.dim(axis).dim_value() <= 0)
                return static_cast<double>(tensor->second.shape[hasStepsFirst ? 0 : axis]);
            length = length.value_or(tensor->second.shape[axis]);
        }
    }
    return static_cast<double>(length.value_or(1));
}

/// A name tells what the readers cannot, but never overrules them.
void addNeedsOfName(InputNeeds& needs, const std::string& name, const OnnxElementType& type, double sequenceLength)
{
    const std::string words = '_' + plainWord(lowerCase(name), '_', name.size()) + '_';
    const auto says = [&](std::string_view part) { return words.find(part) != std::string::npos; };
    if (type.isInteger() && (says("position") || says("_pos_"))) {
        needs.countsUp = true;
        needs.low = needs.low.value_or(0);
        needs.high = needs.high.value_or(maximumElementCount);
    }
    if (!needs.fixed.empty() || needs.isIndex || needs.countsUp)
        return;
    if (says("padding_mask") && type.kind == OnnxElementType::Kind::Boolean)
        needs.fixed = {0}; // PyTorch's marks what to leave out
    else if (needs.isMask || says("mask") || type.kind == OnnxElementType::Kind::Boolean)
        needs.fixed = {1};
    else if (type.isInteger() && (says("length") || says("len_") || says("lens_")))
        needs.fixed = {sequenceLength};
    else if (type.isInteger() && (says("token_type") || says("segment")))
        needs = {.low = 0, .high = 1};
}

/// Bytes are pixels or quantised numbers. Other integers are small and positive, which most uses take.
std::pair<double, double> wholeRangeOf(const InputNeeds& needs, const OnnxElementType& type)
{
    const double least = type.isInteger() ? type.valueOf(type.bitsOf(-0x1p62)) : 0;
    const double most = type.isInteger() ? type.valueOf(type.bitsOf(0x1p62)) : 0x1p24;
    const bool spans = type.bits <= 8;
    const double low = std::ceil(std::clamp(needs.low.value_or(spans ? least : 1), least, most));
    return {low, std::floor(std::clamp(needs.high.value_or(spans ? most : low + 6), low, std::max(most, low)))};
}

std::vector<double> seededNumbers(const InputNeeds& needs, const OnnxElementType& type, const Shape& shape,
                                  std::uint64_t seed)
{
    std::vector<double> numbers(elementCount(shape));
    if (!needs.fixed.empty()) {
        for (std::size_t i = 0; i < numbers.size(); ++i)
            numbers[i] = needs.fixed[i % needs.fixed.size()];
    } else if (type.isInteger() || needs.isIndex) {
        const auto [low, high] = wholeRangeOf(needs, type);
        const auto choices = static_cast<std::uint64_t>(std::fmin(high - low, 0x1p62)) + 1;
        const std::size_t row = shape.empty() ? 1 : shape.back();
        for (std::size_t i = 0; i < numbers.size(); ++i)
            numbers[i] = low + static_cast<double>((needs.countsUp ? i % row : randomBits(seed, i)) % choices);
    } else {
        const double low = needs.low.value_or(-1);
        std::vector<float> drawn(numbers.size());
        fillSeeded(drawn, seed, {low, std::max({1.0, low + 1, 3 * low})});
        std::ranges::copy(drawn, numbers.begin());
    }
    return numbers;
}

/// Without known texts they are numerals, which can also be cast.
std::vector<std::string> seededTexts(const InputNeeds& needs, const Shape& shape, std::uint64_t seed)
{
    std::vector<std::string> texts(elementCount(shape));
    for (std::size_t i = 0; i < texts.size(); ++i) {
        const std::uint64_t bits = randomBits(seed, i);
        texts[i] = needs.texts.empty() ? std::to_string(bits % 100) : needs.texts[bits % needs.texts.size()];
    }
    return texts;
}

} // namespace

std::map<std::string, OnnxTensor> inputTensorsOf(OnnxFile& file, const OnnxCase& onnx, const std::string& sharedFolder)
{
    std::map<std::string, OnnxTensor> tensors =
        OnnxModelInputs(file.model.graph(), onnx.inputFiles).tensors(onnx.sizes);
    const double sequenceLength = sequenceLengthOf(file.model.graph(), tensors);
    const OnnxValues values(file, tensors);
    std::size_t number = 0;
    for (auto& [name, tensor] : tensors) {
        const std::uint64_t seed = seedOf(SeedStream::Input, number++);
        if (onnx.inputFiles.contains(name))
            continue;
        const OnnxElementType& type = onnxElementType(tensor.type);
        InputNeeds needs = needsOfInput(values, name);
        addNeedsOfName(needs, name, type, sequenceLength);
        if (type.kind == OnnxElementType::Kind::Text)
            tensor.strings = seededTexts(needs, tensor.shape, seed);
        else
            tensor = onnxTensorOf(type.code, tensor.shape, seededNumbers(needs, type, tensor.shape, seed));
    }
    if (!sharedFolder.empty())
        shareInputs(tensors, file.model.graph(), values, onnx, sharedFolder);
    return tensors;
}

} // namespace layerbench
