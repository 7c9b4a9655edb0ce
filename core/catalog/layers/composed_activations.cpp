#include "core/catalog/layers/composed_activations.h"

namespace layerbench {
namespace {

ops::AxisRange lastAxisOf(const Term& x)
{
    return {.first = x.graph.shape(x.id).size() - 1};
}

/// The logarithm of a softmax would underflow in f16.
Term addLogSoftmax(const Term& x)
{
    const Term shifted = x.with(BinaryFunction::Subtract, x.then(ops::Reduce{Reduction::Maximum, lastAxisOf(x)}));
    const Term total = shifted.then(UnaryFunction::Exp).then(ops::Reduce{Reduction::Sum, lastAxisOf(x)});
    return shifted.with(BinaryFunction::Subtract, total.then(UnaryFunction::Log));
}

Term addGatedLinearUnit(const Term& x)
{
    const Shape shape = x.graph.shape(x.id);
    if (shape.back() % 2 != 0)
        throw InputError(translate("Catalog", "'glu' needs an even number of features, not %1.").arg(shape.back()));
    const Shape none(shape.size());
    Shape half = none;
    half.back() = -shape.back() / 2;
    const Term gate = x.then(ops::Pad{half, none}).then(UnaryFunction::Sigmoid);
    return x.then(ops::Pad{none, half}).with(BinaryFunction::Multiply, gate);
}

/// Of an odd function that is zero around zero, from its positive side.
template <typename Side>
Term addBothSides(const Term& x, Side side)
{
    const Term negative = side(x.affine(-1));
    return side(x).with(BinaryFunction::Subtract, negative);
}

} // namespace

const std::map<std::string, ComposedActivation>& composedActivations()
{
    using enum BinaryFunction;
    using enum UnaryFunction;
    static const std::map<std::string, ComposedActivation> activations{
        {"softmax", [](const Term& x) { return x.then(ops::Softmax{lastAxisOf(x)}); }},
        {"glu", addGatedLinearUnit},
        {"celu", [](const Term& x) { return x.then(Elu); }},
        {"log_softmax", addLogSoftmax},
        {"log_sigmoid", [](const Term& x) { return x.affine(-1).then(Softplus).affine(-1); }},
        {"softsign", [](const Term& x) { return x.with(Divide, x.then(Abs).affine(1, 1)); }},
        {"squareplus", [](const Term& x) { return x.then(Square).affine(1, 4).then(Sqrt).with(Add, x).affine(0.5); }},
        {"tanh_shrink", [](const Term& x) { return x.with(Subtract, x.then(Tanh)); }},
        {"hard_tanh", [](const Term& x) { return x.affine(1, 1).clipped(2).affine(1, -1); }},
        {"sparse_sigmoid", [](const Term& x) { return x.affine(0.5, 0.5).clipped(1); }},
        {"sparse_plus",
         [](const Term& x) {
             const Term beyond = x.affine(1, -1).then(Relu);
             return x.affine(0.5, 0.5).clipped(1).then(Square).with(Add, beyond);
         }},
        {"soft_shrink",
         [](const Term& x) { return addBothSides(x, [](const Term& y) { return y.affine(1, -0.5).then(Relu); }); }},
        {"hard_shrink",
         [](const Term& x) {
             return addBothSides(x, [](const Term& y) { return y.then(ops::Rectifier{.threshold = 0.5}); });
         }},
    };
    return activations;
}

} // namespace layerbench
