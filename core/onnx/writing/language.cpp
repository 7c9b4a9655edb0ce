/// The ops of language models, as ONNX Runtime's own tools write them.
#include "core/graph/op_geometry.h"
#include "core/onnx/writing/op_writers.h"
#include "core/protocol/failure.h"

#include <limits>

namespace layerbench::writing {
namespace {

/// Without VNNI, the runtime adds pairs of products of unsigned and signed bytes in 16 bits, which overflow.
bool wantsUnsignedWeights()
{
#ifdef __x86_64__
    return !__builtin_cpu_supports("avx512vnni") && !__builtin_cpu_supports("avxvnni");
#else
    return false;
#endif
}

Name addInt8Product(Translation& model, const Name& rows, QuantizedKernel kernel, const Name& bias)
{
    constexpr std::byte middle{128};
    const std::span codes = std::as_writable_bytes(std::span(kernel.codes));
    const bool isUnsigned = wantsUnsignedWeights();
    const auto type = isUnsigned ? onnx::TensorProto::UINT8 : onnx::TensorProto::INT8;
    for (std::byte& code : isUnsigned ? codes : codes.first(0))
        code ^= middle;
    const Name zero =
        isUnsigned ? model.stored("zero_point", type, {kernel.shape[1]}, std::vector(kernel.shape[1], middle)) : "";
    const Names operands{rows, model.stored("codes", type, kernel.shape, codes), model.floats(std::move(kernel.scales)),
                         zero, bias};
    return model.addOfRuntime("DynamicQuantizeMatMul", operands, 1, {})[0];
}

/// It takes each column's codes in a row, as numbers from 0 to 15 of which 8 stands for zero.
Name addInt4Product(Translation& model, const Name& rows, const QuantizedKernel& kernel, const Name& bias)
{
    constexpr Index int8Arithmetic = 4;
    constexpr Index pairsPerBlock = 64; // whose rows stay in the cache while their columns are read
    const Index pairs = kernel.shape[0] / 2;
    const Index columns = kernel.shape[1];
    const Index groupSize = kernel.quantization.groupSize;
    const Index groups = kernel.shape[0] / groupSize;
    std::vector<std::uint8_t> block(pairsPerBlock * (columns + 1));
    std::vector<std::uint8_t> bytes(pairs * columns);
    for (Index first = 0; first < pairs; first += pairsPerBlock) {
        const Index count = std::min(pairsPerBlock, pairs - first);
        for (Index pair = 0; pair < count; ++pair) {
            const std::int8_t* low = &kernel.codes[2 * (first + pair) * columns];
            std::ranges::transform(
                std::span(low, columns), std::span(low + columns, columns), &block[pair * (columns + 1)],
                [](int even, int odd) { return static_cast<std::uint8_t>((even + 8) | (odd + 8) << 4); });
        }
        for (Index column = 0; column < columns; ++column) {
            for (Index pair = 0; pair < count; ++pair)
                bytes[column * pairs + first + pair] = block[pair * (columns + 1) + column];
        }
    }
    Names operands{rows,
                   model.stored("codes", onnx::TensorProto::UINT8, {columns, groups, groupSize / 2},
                                std::as_bytes(std::span(bytes))),
                   model.floats(transposed(kernel.scales, {groups, columns}, {1, 0}))};
    if (!bias.empty())
        operands.insert(operands.end(), {"", "", bias});
    const Attributes attributes{{"K", kernel.shape[0]},
                                {"N", columns},
                                {"bits", Index{4}},
                                {"block_size", groupSize},
                                {"accuracy_level", int8Arithmetic}};
    return model.addOfRuntime("MatMulNBits", operands, 1, attributes)[0];
}

/// [batch, tokens, heads, size] with its last two axes as one.
Shape withHeadsJoined(const Shape& shape)
{
    return {shape[0], shape[1], shape[2] * shape[3]};
}

Name addCounts(Translation& model, const Shape& shape, Index count)
{
    const std::vector counts(elementCount(shape), static_cast<std::int32_t>(count));
    return model.stored("length", onnx::TensorProto::INT32, shape, std::as_bytes(std::span(counts)));
}

/// The operands are the queries, keys and values of the new tokens. The first may hold all three.
Name addAttention(Translation& model, const ops::CachedAttention& op, const Step& step, const AttentionSizes& sizes,
                  Names operands, const Name& bias = {})
{
    const Index context = sizes.keys - sizes.queries;
    std::vector<Cache>& caches = model.caches();
    for (const std::size_t slot : {3, 4}) {
        caches.push_back({.input = Message("past_%1").arg(caches.size()),
                          .shape = {sizes.batch, sizes.keyHeads, sizes.keys, sizes.keySize},
                          .context = context,
                          .given = context > 0 ? model.numbersOf(step.inputs[slot].name) : Numbers()});
        operands.push_back(caches.back().input);
    }
    operands.push_back(addCounts(model, {sizes.batch}, sizes.keys - 1));
    operands.push_back(addCounts(model, {}, sizes.keys));
    if (!bias.empty())
        operands.insert(operands.end(), {"", "", "", bias});
    const Names results =
        model.addOfRuntime("GroupQueryAttention", operands, 3,
                           {{"num_heads", sizes.heads}, {"kv_num_heads", sizes.keyHeads}, {"scale", op.scale}});
    caches[caches.size() - 2].output = results[1];
    caches.back().output = results[2];
    return results[0];
}

/// Folding adds a few small nodes, and leaves only the key heads to be shared out among the threads.
bool gainsByFolding(const Translation& model, const AttentionSizes& sizes)
{
    constexpr Index fewestCached = 32768; // elements of one head's keys, from which on it was measured to gain
    const Index tiles = sizes.batch * sizes.keyHeads;
    const bool keepsThreadsBusy = tiles % model.threads() == 0 || tiles >= Index{4} * model.threads();
    return model.opset() >= transformerOpset && sizes.queries == 1 && sizes.heads > sizes.keyHeads &&
           sizes.keys * sizes.keySize >= fewestCached && keepsThreadsBusy;
}

/// The kernel reads a key head's cache again for each query head that shares it. So for a single token, those heads are
/// given to it as the tokens of one head, and the examples as further heads. Each such token must bring a key of its
/// own. They get copies of the true one, of which a bias hides all but the first.
Name addFoldedAttention(Translation& model, const ops::CachedAttention& op, const Step& step, AttentionSizes sizes)
{
    const Index group = sizes.heads / sizes.keyHeads;
    const Index seen = sizes.keys;
    sizes.heads = sizes.keyHeads = sizes.batch * sizes.keyHeads;
    sizes.batch = 1;
    sizes.queries = group;
    sizes.keys = seen + group - 1;

    // Each node takes microseconds, so all three operands are put in order at once, as one packed operand.
    const auto asRows = [&](Index count) { return Shape{1, 1, count, sizes.keySize}; };
    const auto picked = [&](const Name& rows, const Shape& order) {
        return model.add("Gather", {rows, model.integers(order)}, {{"axis", Index{2}}});
    };
    const Index queryRows = sizes.heads * group;
    Shape packing;
    Shape unpacking(queryRows);
    for (Index token = 0; token < group; ++token) {
        for (Index head = 0; head < sizes.heads; ++head) {
            packing.push_back(head * group + token);
            unpacking[head * group + token] = token * sizes.heads + head;
        }
        for (Index row = 0; row < 2 * sizes.heads; ++row)
            packing.push_back(queryRows + row);
    }
    const Name given =
        model.add("Concat",
                  {model.plain(step.inputs[0], asRows(queryRows)), model.plain(step.inputs[1], asRows(sizes.heads)),
                   model.plain(step.inputs[2], asRows(sizes.heads))},
                  {{"axis", Index{2}}});
    const Index width = sizes.heads * sizes.keySize;
    const Name packed = model.reshape(picked(given, packing), asRows(3 * queryRows), {1, group, 3 * width});
    const Name bias = model.constant("mask", {1, 1, group, sizes.keys}, [group, seen, keys = sizes.keys] {
        std::vector numbers(group * keys, -std::numeric_limits<float>::infinity());
        for (Index row = 0; row < group; ++row)
            std::fill_n(numbers.begin() + row * keys, seen, 0.0F);
        return numbers;
    });
    const Name mixed = addAttention(model, op, step, sizes, {packed, "", ""}, bias);
    return model.reshape(picked(model.reshape(mixed, {1, group, width}, asRows(queryRows)), unpacking),
                         asRows(queryRows), step.shape);
}

/// The node that multiplies by a rotary table to make this tensor, or null.
const Node* productWithTable(const Translation& model, TensorId tensor)
{
    const Node* product = model.makerOf<ops::Binary>(tensor);
    return product && model.graph().tensors[product->inputs[1]].rotary ? product : nullptr;
}

} // namespace

Value write(Translation& model, const ops::QuantizedLinear& op, const Step& step)
{
    const Name rows = model.plain(step.inputs[0], step.inputs[0].shape);
    QuantizedKernel kernel = model.kernels().at(step.node.inputs[1])();
    const Name bias = step.inputs.size() > 2 ? step.inputs[2].name : "";
    return step.plainResult(op.quantization.bits == 8 ? addInt8Product(model, rows, std::move(kernel), bias)
                                                      : addInt4Product(model, rows, kernel, bias));
}

Value write(Translation& model, const ops::CachedAttention& op, const Step& step)
{
    const AttentionSizes sizes = cachedAttentionSizes(model.graph().shapesOf(step.node.inputs));
    const Index context = sizes.keys - sizes.queries;
    if (sizes.keySize % 8 != 0)
        throw unsupported("Its GroupQueryAttention needs heads whose size is a multiple of 8.");
    if (sizes.batch > 1 && sizes.queries > 1 && context > 0)
        throw unsupported("Its GroupQueryAttention takes several tokens after a context only with a batch of 1.");

    if (gainsByFolding(model, sizes))
        return step.plainResult(addFoldedAttention(model, op, step, sizes));

    Names operands;
    for (const Value& input : std::span(step.inputs).first(3))
        operands.push_back(model.plain(input, withHeadsJoined(input.shape)));
    const Name mixed = addAttention(model, op, step, sizes, operands);
    return step.plainResult(model.reshape(mixed, withHeadsJoined(step.shape), step.shape));
}

std::optional<Value> writeRotation(Translation& model, const ops::Binary& op, const Step& step)
{
    const Node* straight = productWithTable(model, step.node.inputs[0]);
    const Node* turned = productWithTable(model, step.node.inputs[1]);
    if (op.function != BinaryFunction::Add || !straight || !turned || model.opset() < transformerOpset)
        return std::nullopt;
    const Shape halves{step.shape[0], step.shape[1], step.shape[3] / 2};
    // The node takes a table's second half, once for each example.
    const auto tableOf = [&](const Node& product) {
        return model.constant("rotary", halves,
                              [halves, whole = model.numbersOf(model.valueOf(product.inputs[1]).name)] {
                                  const std::vector<float> factors = whole();
                                  std::vector<float> half;
                                  for (Index row = 0; row < halves[0] * halves[1]; ++row) {
                                      const auto first = factors.begin() + (2 * (row % halves[1]) + 1) * halves[2];
                                      half.insert(half.end(), first, first + halves[2]);
                                  }
                                  return half;
                              });
    };
    const Shape flat = withHeadsJoined(step.shape);
    const Names operands{model.plain(model.valueOf(straight->inputs[0]), flat), tableOf(*straight), tableOf(*turned)};
    return step.plainResult(
        model.reshape(model.add("RotaryEmbedding", operands, {{"num_heads", step.shape[2]}}), flat, step.shape));
}

} // namespace layerbench::writing
