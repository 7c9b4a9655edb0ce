#include "core/protocol/case_data.h"

#include "core/graph/bulk_data.h"
#include "core/graph/npy/npy.h"

#include <cmath>

namespace layerbench {
namespace {

void addSeeded(std::vector<SeededTensor>& all, const std::vector<TensorId>& tensors, SeedStream stream,
               const char* folder)
{
    for (std::size_t i = 0; i < tensors.size(); ++i)
        all.push_back({tensors[i], seedOf(stream, i), Message("%1/%2.npy").arg(folder, i)});
}

template <typename Element>
std::vector<Element> rotaryFactors(const RotaryTable& table, const Shape& shape)
{
    const Index half = shape.back() / 2;
    std::vector<Element> factors(elementCount(shape));
    for (Index pair = 0; pair < half; ++pair) {
        const double frequency = std::pow(table.base, -static_cast<double>(pair) / static_cast<double>(half));
        for (Index token = 0; token < shape[0]; ++token) {
            const double angle = static_cast<double>(table.firstPosition + token) * frequency;
            const auto factor = static_cast<Element>(table.holdsSines ? std::sin(angle) : std::cos(angle));
            factors[2 * token * half + pair] = table.holdsSines ? -factor : factor;
            factors[(2 * token + 1) * half + pair] = factor;
        }
    }
    return factors;
}

} // namespace

std::vector<SeededTensor> seededTensors(const Graph& graph)
{
    std::vector<SeededTensor> tensors;
    addSeeded(tensors, graph.inputs, SeedStream::Input, "inputs");
    addSeeded(tensors, graph.weights, SeedStream::Weight, "weights");
    for (const TensorId constant : graph.constants)
        tensors.push_back({constant});
    return tensors;
}

std::vector<SeededTensor> seededUpstreams(const Graph& graph)
{
    std::vector<SeededTensor> tensors;
    addSeeded(tensors, graph.outputs, SeedStream::Upstream, "upstream");
    return tensors;
}

std::vector<SeededTensor> storedTensors(const Graph& graph, Pass pass)
{
    std::vector<SeededTensor> tensors = seededTensors(graph);
    std::erase_if(tensors, [](const SeededTensor& tensor) { return tensor.file.empty(); });
    if (pass != Pass::Forward)
        std::ranges::copy(seededUpstreams(graph), std::back_inserter(tensors));
    return tensors;
}

template <typename Element>
std::vector<Element> seededRows(const TensorInfo& info, std::uint64_t seed, const std::vector<Index>& examples)
{
    if (info.rotary)
        return rotaryFactors<Element>(*info.rotary, info.shape);
    const bool whole = examples.empty() || !info.perExample;
    const std::vector<Index> rows = whole ? std::vector<Index>{0} : examples;
    const Index rowSize = elementCount(info.shape) / (whole ? 1 : info.shape[0]);
    std::vector<Element> elements;
    reserveTransient(elements, rows.size() * rowSize);
    elements.resize(rows.size() * rowSize);
    for (std::size_t i = 0; i < rows.size() && info.fixed.empty(); ++i)
        fillSeeded(std::span(elements).subspan(i * rowSize, rowSize), seed, info.distribution, rows[i] * rowSize);
    for (Index i = 0; i < std::ssize(elements) && !info.fixed.empty(); ++i) {
        const Index position = info.isByDiagonal ? info.shape[0] - 1 - i / info.shape[1] + i % info.shape[1] : i;
        elements[i] = static_cast<Element>(info.fixed[position % std::ssize(info.fixed)]);
    }
    return elements;
}

template <typename Element>
std::vector<Element> givenRows(const Graph& graph, const SeededTensor& given, const std::string& folder,
                               const std::vector<Index>& examples)
{
    const TensorInfo& info = graph.tensors[given.tensor];
    if (folder.empty() || given.file.empty())
        return seededRows<Element>(info, given.seed, examples);
    const std::string path = folder + '/' + given.file;
    std::vector<Element> elements = readNpy<Element>(path, info.shape);
    if constexpr (std::is_integral_v<Element>) {
        const auto count = static_cast<Index>(info.distribution.high);
        if (std::ranges::any_of(elements, [&](Element id) { return id < 0 || id >= count; }))
            throw InputError(translate("Tensors", "The ids in '%1' must be from 0 to %2.").arg(path, count - 1));
    }
    return info.perExample && !examples.empty() ? rowsOf(elements, info.shape[0], examples) : elements;
}

QuantizedKernel givenKernel(const Graph& graph, const SeededTensor& given, const std::string& folder)
{
    const TensorInfo& info = graph.tensors[given.tensor];
    if (!folder.empty())
        return {info.quantization.value(), info.shape, givenRows<float>(graph, given, folder)};
    std::vector<float> weights(info.shape[1]);
    return {info.quantization.value(), info.shape, [&](Index row) {
                fillSeeded(std::span(weights), given.seed, info.distribution, row * info.shape[1]);
                return std::span<const float>(weights);
            }};
}

template std::vector<float> seededRows(const TensorInfo&, std::uint64_t, const std::vector<Index>&);
template std::vector<std::int32_t> seededRows(const TensorInfo&, std::uint64_t, const std::vector<Index>&);
template std::vector<float> givenRows(const Graph&, const SeededTensor&, const std::string&, const std::vector<Index>&);
template std::vector<std::int32_t> givenRows(const Graph&, const SeededTensor&, const std::string&,
                                             const std::vector<Index>&);

} // namespace layerbench
