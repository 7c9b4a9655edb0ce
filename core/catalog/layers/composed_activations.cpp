#include "core/catalog/layers/composed_activations.h"

namespace layerbench {
namespace {

/// A tensor of a graph, to write formulas with.
struct Term
{
    GraphBuilder& graph;
    TensorId id;

    Term then(const Op& op) const { return {graph, graph.add(op, {id})}; }
    Term then(UnaryFunction function) const { return then(ops::Unary{function}); }
    Term affine(double factor, double offset = 0) const { return then(ops::Affine{factor, offset}); }
    Term clipped(double ceiling) const { return then(ops::Rectifier{.ceiling = ceiling}); }
    Term with(BinaryFunction function, const Term& other) const
    {
        return {graph, graph.add(ops::Binary{function}, {id, other.id})};
    }
};

TensorId addSoftmaxOfLastAxis(GraphBuilder& graph, TensorId x)
{
    return graph.add(ops::Softmax{{.first = graph.shape(x).size() - 1}}, {x});
}

/// The logarithm of a softmax would underflow in f16.
TensorId addLogSoftmax(GraphBuilder& graph, TensorId x)
{
    const ops::AxisRange last{.first = graph.shape(x).size() - 1};
    const Term shifted =
        Term{graph, x}.with(BinaryFunction::Subtract, Term{graph, x}.then(ops::Reduce{Reduction::Maximum, last}));
    const Term total = shifted.then(UnaryFunction::Exp).then(ops::Reduce{Reduction::Sum, last});
    return shifted.with(BinaryFunction::Subtract, total.then(UnaryFunction::Log)).id;
}

TensorId addGatedLinearUnit(GraphBuilder& graph, TensorId x)
{
    const Shape shape = graph.shape(x);
    if (shape.back() % 2 != 0)
        throw InputError(translate("Catalog", "'glu' needs an even number of features, not %1.").arg(shape.back()));
    const Shape none(shape.size());
    Shape half = none;
    half.back() = -shape.back() / 2;
    const Term gate = Term{graph, x}.then(ops::Pad{half, none}).then(UnaryFunction::Sigmoid);
    return Term{graph, x}.then(ops::Pad{none, half}).with(BinaryFunction::Multiply, gate).id;
}

/// Of an odd function that is zero around zero, from its positive side.
template <typename Side>
TensorId addBothSides(const Term& x, Side side)
{
    const Term negative = side(x.affine(-1));
    return side(x).with(BinaryFunction::Subtract, negative).id;
}

} // namespace

const std::map<std::string, ComposedActivation>& composedActivations()
{
    using enum BinaryFunction;
    using enum UnaryFunction;
    static const std::map<std::string, ComposedActivation> activations{
        {"softmax", addSoftmaxOfLastAxis},
        {"glu", addGatedLinearUnit},
        {"celu", [](GraphBuilder& graph, TensorId x) { return Term{graph, x}.then(Elu).id; }},
        {"log_softmax", addLogSoftmax},
        {"log_sigmoid",
         [](GraphBuilder& graph, TensorId x) { return Term{graph, x}.affine(-1).then(Softplus).affine(-1).id; }},
        {"softsign", [](GraphBuilder& graph,
                        TensorId x) { return Term{graph, x}.with(Divide, Term{graph, x}.then(Abs).affine(1, 1)).id; }},
        {"squareplus",
         [](GraphBuilder& graph, TensorId x) {
             return Term{graph, x}.then(Square).affine(1, 4).then(Sqrt).with(Add, {graph, x}).affine(0.5).id;
         }},
        {"tanh_shrink",
         [](GraphBuilder& graph, TensorId x) { return Term{graph, x}.with(Subtract, Term{graph, x}.then(Tanh)).id; }},
        {"hard_tanh",
         [](GraphBuilder& graph, TensorId x) { return Term{graph, x}.affine(1, 1).clipped(2).affine(1, -1).id; }},
        {"sparse_sigmoid",
         [](GraphBuilder& graph, TensorId x) { return Term{graph, x}.affine(0.5, 0.5).clipped(1).id; }},
        {"sparse_plus",
         [](GraphBuilder& graph, TensorId x) {
             const Term beyond = Term{graph, x}.affine(1, -1).then(Relu);
             return Term{graph, x}.affine(0.5, 0.5).clipped(1).then(Square).with(Add, beyond).id;
         }},
        {"soft_shrink",
         [](GraphBuilder& graph, TensorId x) {
             return addBothSides({graph, x}, [](const Term& y) { return y.affine(1, -0.5).then(Relu); });
         }},
        {"hard_shrink",
         [](GraphBuilder& graph, TensorId x) {
             return addBothSides({graph, x}, [](const Term& y) { return y.then(ops::Rectifier{.threshold = 0.5}); });
         }},
    };
    return activations;
}

} // namespace layerbench
