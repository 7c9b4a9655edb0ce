#include "core/onnx/writing/node_list.h"

#include "core/graph/bulk_data.h"
#include "core/onnx/file/node_owners.h"
#include "core/protocol/failure.h"
#include "core/text/strings.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace layerbench::writing {
namespace {

/// Protobuf cannot hold 2 GiB. The rest is left for the nodes.
constexpr double mostWeightBytes = 2000.0 * 1024 * 1024;

struct AttributeSetter
{
    onnx::AttributeProto& stored;

    void operator()(Index value) const
    {
        stored.set_type(onnx::AttributeProto::INT);
        stored.set_i(value);
    }
    void operator()(double value) const
    {
        stored.set_type(onnx::AttributeProto::FLOAT);
        stored.set_f(static_cast<float>(value));
    }
    void operator()(const std::string& value) const
    {
        stored.set_type(onnx::AttributeProto::STRING);
        stored.set_s(value);
    }
    void operator()(const Shape& values) const
    {
        stored.set_type(onnx::AttributeProto::INTS);
        stored.mutable_ints()->Add(values.begin(), values.end());
    }
    void operator()(const std::vector<float>& values) const
    {
        stored.set_type(onnx::AttributeProto::FLOATS);
        stored.mutable_floats()->Add(values.begin(), values.end());
    }
    void operator()(const std::vector<std::string>& values) const
    {
        stored.set_type(onnx::AttributeProto::STRINGS);
        stored.mutable_strings()->Add(values.begin(), values.end());
    }
};

template <typename Elements>
onnx::TensorProto storedTensor(onnx::TensorProto::DataType type, const Shape& shape, const Elements& elements)
{
    onnx::TensorProto tensor;
    tensor.set_data_type(type);
    tensor.mutable_dims()->Add(shape.begin(), shape.end());
    reserveTransient(*tensor.mutable_raw_data(), std::span(elements).size_bytes());
    tensor.mutable_raw_data()->assign(reinterpret_cast<const char*>(elements.data()), std::span(elements).size_bytes());
    return tensor;
}

} // namespace

Name NodeList::add(const std::string& type, const Names& inputs, const Attributes& attributes)
{
    return addWithOutputs(type, inputs, 1, attributes).front();
}

Names NodeList::addWithOutputs(const std::string& type, const Names& inputs, std::size_t count,
                               const Attributes& attributes)
{
    Names outputs(count);
    std::ranges::generate(outputs, [&] { return freshName(lowerCase(type)); });
    onnx::NodeProto node;
    node.set_op_type(type);
    node.set_name("node_" + outputs.front());
    setOwner(node, m_owner);
    node.mutable_input()->Add(inputs.begin(), inputs.end());
    node.mutable_output()->Add(outputs.begin(), outputs.end());
    for (const Attribute& attribute : attributes) {
        onnx::AttributeProto& stored = *node.add_attribute();
        stored.set_name(attribute.name);
        std::visit(AttributeSetter{stored}, attribute.value);
    }
    m_nodes.push_back({std::move(node), m_kernelCounts.size() - 1});
    if (type != "Reshape" && type != "Transpose")
        ++m_kernelCounts.back();
    return outputs;
}

Name NodeList::addWithOutput(const std::string& type, const Names& inputs, std::size_t number,
                             const Attributes& attributes)
{
    const Names outputs = addWithOutputs(type, inputs, number + 1, attributes);
    for (int skipped = 0; skipped < static_cast<int>(number); ++skipped)
        m_nodes.back().node.set_output(skipped, "");
    return outputs.back();
}

Names NodeList::addOfRuntime(const std::string& type, const Names& inputs, std::size_t count,
                             const Attributes& attributes)
{
    Names outputs = addWithOutputs(type, inputs, count, attributes);
    m_nodes.back().node.set_domain(runtimesDomain);
    return outputs;
}

Names NodeList::split(const Name& tensor, Index axis, std::size_t count)
{
    return addWithOutputs("Split", {tensor}, count, {{"axis", axis}, {"num_outputs", static_cast<Index>(count)}});
}

Name NodeList::constant(const std::string& stem, Shape shape, Numbers numbers)
{
    return m_constants.emplace(freshName(stem), Constant{std::move(shape), std::move(numbers)}).first->first;
}

Name NodeList::filled(const Shape& shape, double number)
{
    return once("filled " + shapeText(shape) + ' ' + std::to_string(std::bit_cast<std::uint64_t>(number)), [&] {
        return constant("constant", shape, [count = elementCount(shape), number] {
            return std::vector<float>(count, static_cast<float>(number));
        });
    });
}

Name NodeList::floats(std::vector<float> numbers)
{
    const Shape shape{std::ssize(numbers)};
    return constant("constant", shape, [numbers = std::move(numbers)] { return numbers; });
}

Name NodeList::integers(const Shape& numbers)
{
    return smallConstant(storedTensor(onnx::TensorProto::INT64, {std::ssize(numbers)}, numbers));
}

Name NodeList::integer(Index number)
{
    return smallConstant(storedTensor(onnx::TensorProto::INT64, {}, Shape{number}));
}

Name NodeList::truth()
{
    return smallConstant(storedTensor(onnx::TensorProto::BOOL, {}, std::vector<std::uint8_t>{1}));
}

Name NodeList::stored(const std::string& stem, onnx::TensorProto::DataType type, const Shape& shape,
                      std::span<const std::byte> bytes)
{
    const Name name = freshName(stem);
    onnx::TensorProto& tensor = m_storedConstants[name] = storedTensor(type, shape, bytes);
    tensor.set_name(name);
    return name;
}

Numbers NodeList::numbersOf(const Name& tensor) const
{
    const auto found = m_constants.find(tensor);
    return found == m_constants.end() ? Numbers() : found->second.numbers;
}

Name NodeList::reshape(const Name& tensor, const Shape& from, const Shape& to)
{
    if (from == to)
        return tensor;
    if (const auto source = m_reshapeSources.find(tensor); source != m_reshapeSources.end())
        return reshape(source->second.first, source->second.second, to);
    return once("reshape " + tensor + ' ' + shapeText(to), [&] {
        const Numbers numbers = numbersOf(tensor);
        Name reshaped = numbers ? constant(tensor, to, numbers) : add("Reshape", {tensor, integers(to)});
        m_reshapeSources[reshaped] = {tensor, from};
        return reshaped;
    });
}

Name NodeList::transpose(const Name& tensor, const Shape& from, const Layout& axes)
{
    if (isSameOrder(from, axes, plainLayout(axes.size())))
        return reshape(tensor, from, reordered(from, axes));
    const Shape permutation(axes.begin(), axes.end());
    return once("transpose " + tensor + ' ' + shapeText(permutation), [&] {
        if (const Numbers numbers = numbersOf(tensor))
            return constant(tensor, reordered(from, axes), [=] { return transposed(numbers(), from, axes); });
        return add("Transpose", {tensor}, {{"perm", permutation}});
    });
}

Origin NodeList::finish(onnx::GraphProto& graph, const Names& results, const Names& outputs)
{
    nameOutputs(results, outputs);
    storeConstants(graph, dropUnneededNodes(outputs));
    const bool isComposed = std::ranges::any_of(
        m_nodes, [this](const Entry& entry) { return m_kernelCounts[entry.op] > 1 && !m_fusedOps.contains(entry.op); });
    for (Entry& entry : m_nodes)
        *graph.add_node() = std::move(entry.node);
    return isComposed ? Origin::Composed : Origin::Library;
}

Name NodeList::freshName(const std::string& stem)
{
    return stem + '_' + std::to_string(m_nameCount++);
}

Name NodeList::once(const std::string& key, const std::function<Name()>& make)
{
    Name& made = m_made[key];
    if (made.empty())
        made = make();
    return made;
}

Name NodeList::smallConstant(onnx::TensorProto tensor)
{
    return once(tensor.SerializeAsString(), [&] {
        tensor.set_name(freshName("constant"));
        return m_storedConstants.emplace(tensor.name(), tensor).first->first;
    });
}

void NodeList::nameOutputs(const Names& results, const Names& outputs)
{
    std::set<Name> computed;
    for (const Entry& entry : m_nodes)
        computed.insert(entry.node.output().begin(), entry.node.output().end());
    std::map<Name, Name> newNames;
    for (std::size_t i = 0; i < results.size(); ++i) {
        beginOp();
        // An input, a weight or an earlier output keeps its name, so it is copied.
        newNames[computed.erase(results[i]) > 0 ? results[i] : add("Identity", {results[i]})] = outputs[i];
    }
    for (Entry& entry : m_nodes) {
        for (auto* names : {entry.node.mutable_input(), entry.node.mutable_output()}) {
            for (Name& name : *names) {
                if (newNames.contains(name))
                    name = newNames[name];
            }
        }
    }
}

std::set<Name> NodeList::dropUnneededNodes(const Names& outputs)
{
    std::set<Name> needed(outputs.begin(), outputs.end());
    const auto isNeeded = [&](const Entry& entry) {
        return std::ranges::any_of(entry.node.output(), [&](const Name& name) { return needed.contains(name); });
    };
    for (const Entry& entry : std::views::reverse(m_nodes)) {
        if (isNeeded(entry))
            needed.insert(entry.node.input().begin(), entry.node.input().end());
        needed.erase(Name()); // stands for an operand that is left out
    }
    std::erase_if(m_nodes, std::not_fn(isNeeded));
    return needed;
}

void NodeList::storeConstants(onnx::GraphProto& graph, const std::set<Name>& needed)
{
    double bytes = 0;
    for (const auto& [name, constant] : m_constants)
        bytes += needed.contains(name) ? static_cast<double>(elementCount(constant.shape)) * sizeof(float) : 0;
    if (bytes > mostWeightBytes) {
        throw unsupported(Message("Its weights take %1, and the ONNX model that is written can hold %2.")
                              .arg(byteText(bytes), byteText(mostWeightBytes)));
    }
    for (const Name& name : needed) {
        if (const auto constant = m_constants.find(name); constant != m_constants.end()) {
            onnx::TensorProto& stored = *graph.add_initializer();
            stored = storedTensor(onnx::TensorProto::FLOAT, constant->second.shape, constant->second.numbers());
            stored.set_name(name);
        } else if (m_storedConstants.contains(name)) {
            *graph.add_initializer() = std::move(m_storedConstants.at(name));
        }
    }
}

} // namespace layerbench::writing
