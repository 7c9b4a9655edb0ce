/// Matrix products, and attention.
#include "core/graph/op_geometry.h"
#include "core/onnx/writing/op_writers.h"

namespace layerbench::writing {
namespace {

struct Factors
{
    Value rows;
    Name kernel;
};

/// A Flatten of channels-first images would need a Transpose. The kernel's rows are put in that order instead.
std::optional<Factors> flattenedFactors(Translation& model, const Step& step, const ProductSizes& sizes)
{
    const Node* flatten = model.makerOf<ops::Reshape>(step.node.inputs[0]);
    if (!flatten || step.inputs[0].shape != Shape{sizes.rows, sizes.depth})
        return std::nullopt;
    const Value& images = model.valueOf(flatten->inputs[0]);
    if (images.rank() < 3 || images.layout[0] != 0 || images.shape[0] != sizes.rows)
        return std::nullopt;
    Shape shape(images.shape.begin() + 1, images.shape.end());
    shape.push_back(sizes.columns);
    Layout layout;
    for (const std::size_t axis : std::span(images.layout).subspan(1))
        layout.push_back(axis - 1);
    layout.push_back(layout.size());
    const Value kernel = model.arranged(model.reshaped(step.inputs[1], shape), layout);
    const Shape& flat = step.inputs[0].shape;
    return Factors{{model.reshape(images.name, images.storedShape(), flat), flat, plainLayout(2)},
                   model.reshape(kernel.name, kernel.storedShape(), {sizes.depth, sizes.columns})};
}

Factors factorsOf(Translation& model, const ops::Linear& op, const Step& step, const ProductSizes& sizes)
{
    if (const std::optional<Factors> flattened = flattenedFactors(model, step, sizes))
        return *flattened;
    Shape shape = step.inputs[0].shape;
    shape.resize(shape.size() - op.contractedAxes);
    if (shape.empty())
        shape.push_back(1);
    shape.push_back(sizes.depth);
    Value rows = model.reshaped(step.inputs[0], shape);
    if (rows.layout.back() + 1 != rows.rank())
        rows = model.arranged(rows, plainLayout(rows.rank()));
    return {rows, model.plain(step.inputs[1], {sizes.depth, sizes.columns})};
}

Name addCausalOffsets(Translation& model, Index queries, Index keys)
{
    return model.constant("causal_mask", {queries, keys}, [=] {
        std::vector<float> offsets(queries * keys, std::numeric_limits<float>::lowest());
        for (Index query = 0; query < queries; ++query)
            std::fill_n(offsets.begin() + query * keys, std::min(query + 1, keys), 0.0F);
        return offsets;
    });
}

Value addComposedAttention(Translation& model, const ops::Attention& op, const Step& step, const AttentionSizes& sizes)
{
    const Layout headsFirst{0, 2, 1, 3};
    const auto byHead = [&](Index columns) { return Shape{sizes.batch, sizes.heads, sizes.queries, columns}; };
    // The heads that share a key head are the rows of one matrix, so no key or value is repeated.
    const auto grouped = [&](Index columns) {
        return Shape{sizes.batch, sizes.keyHeads, sizes.heads / sizes.keyHeads * sizes.queries, columns};
    };
    const Name query =
        model.reshape(model.arranged(step.inputs[0], headsFirst).name, byHead(sizes.keySize), grouped(sizes.keySize));
    const Name products = model.add("MatMul", {query, model.arranged(step.inputs[1], {0, 2, 3, 1}).name});
    Name scores = model.reshape(addAffine(model, products, op.scale, 0), grouped(sizes.keys), byHead(sizes.keys));
    if (op.causal)
        scores = model.add("Add", {scores, addCausalOffsets(model, sizes.queries, sizes.keys)});
    const Name weights = model.reshape(model.add("Softmax", {scores}), byHead(sizes.keys), grouped(sizes.keys));
    const Name mixed = model.add("MatMul", {weights, model.arranged(step.inputs[2], headsFirst).name});
    return model.arranged(
        step.result(model.reshape(mixed, grouped(sizes.valueSize), byHead(sizes.valueSize)), headsFirst),
        plainLayout(4));
}

} // namespace

Value write(Translation& model, const ops::Linear& op, const Step& step)
{
    const ProductSizes sizes = linearSizes(op, step.inputs[0].shape, step.inputs[1].shape);
    const auto [rows, kernel] = factorsOf(model, op, step, sizes);
    Value product = rows;
    product.shape.back() = sizes.columns;
    if (step.inputs.size() < 3) {
        product.name = model.add("MatMul", {rows.name, kernel});
    } else if (const Name bias = model.plain(step.inputs[2], {sizes.columns}); rows.rank() == 2) {
        product.name = model.add("Gemm", {rows.name, kernel, bias});
    } else {
        model.countAsOneKernel();
        product.name = model.add("Add", {model.add("MatMul", {rows.name, kernel}), bias});
    }
    return model.reshaped(product, step.shape);
}

Value write(Translation& model, const ops::MatMul& op, const Step& step)
{
    // The runtime fuses a Transpose of the last two axes into the product.
    const auto factor = [&](const Value& value, bool isTransposed) {
        const std::size_t last = value.rank() - 1;
        return model.arranged(value, layoutMoving(value.rank(), last, isTransposed ? last - 1 : last)).name;
    };
    return step.plainResult(
        model.add("MatMul", {factor(step.inputs[0], op.transposesLeft), factor(step.inputs[1], op.transposesRight)}));
}

Value write(Translation& model, const ops::Attention& op, const Step& step)
{
    const AttentionSizes sizes = attentionSizes(step.inputs[0].shape, step.inputs[2].shape);
    // For a single query, ONNX Runtime ignores `is_causal`, and lets it see all keys.
    if (model.opset() < transformerOpset || (op.causal && sizes.queries == 1 && sizes.keys > 1))
        return addComposedAttention(model, op, step, sizes);
    Names operands;
    for (const Value& input : step.inputs)
        operands.push_back(model.plain(input, {input.shape[0], input.shape[1], input.shape[2] * input.shape[3]}));
    const Name mixed = model.add("Attention", operands,
                                 {{"q_num_heads", sizes.heads},
                                  {"kv_num_heads", sizes.keyHeads},
                                  {"scale", op.scale},
                                  {"is_causal", Index{op.causal}}});
    return step.plainResult(
        model.reshape(mixed, {sizes.batch, sizes.queries, sizes.heads * sizes.valueSize}, step.shape));
}

} // namespace layerbench::writing
