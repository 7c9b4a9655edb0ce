/// Reductions, softmax and normalizations. A normalization's weights follow it as a product and a sum, which the
/// patterns make a part of it where they are constant.
#include "core/onnx/reading/draft/arithmetic.h"
#include "core/onnx/reading/operators/call.h"

namespace layerbench::onnx_reading {
namespace {

Axes axesFrom(std::size_t first, std::size_t rank)
{
    const Axes all = firstAxes(rank);
    return {all.begin() + static_cast<std::ptrdiff_t>(std::min(first, rank)), all.end()};
}

/// log(sum(exp(x - peak))), where the peak is x's maximum, so that nothing overflows.
struct ShiftedLogSum
{
    ShiftedLogSum(Draft& draft, const View& x, const Axes& axes)
        : peak(reduced(draft, Reduction::Maximum, x, axes)),
          shifted(combined(draft, BinaryFunction::Subtract, x, peak)),
          logSum(mapped(draft, UnaryFunction::Log,
                        reduced(draft, Reduction::Sum, mapped(draft, UnaryFunction::Exp, shifted), axes)))
    {
    }

    View peak;
    View shifted;
    View logSum;
};

using Reducer = std::function<View(Draft&, const View&, const Axes&)>;

Operators::mapped_type reductionBy(const Reducer& reducer)
{
    return [=](Call& call) {
        const View x = call.view();
        Axes axes;
        for (const Index axis : call.listOrInput("axes", 1))
            axes.push_back(call.axisOf(axis, x.rank()));
        if (call.integer("noop_with_empty_axes", 0) == 0 && axes.empty())
            axes = firstAxes(x.rank());
        Axes kept = firstAxes(x.rank());
        if (call.integer("keepdims", 1) == 0)
            std::erase_if(kept, [&](std::size_t axis) { return std::ranges::count(axes, axis) > 0; });
        call.give(transposed(reducer(call.draft(), x, axes), kept));
    };
}

Operators::mapped_type reductionOf(Reduction reduction, std::optional<UnaryFunction> before = {},
                                   std::optional<UnaryFunction> after = {})
{
    return reductionBy([=](Draft& draft, const View& x, const Axes& axes) {
        const View result = reduced(draft, reduction, before ? mapped(draft, *before, x) : x, axes);
        return after ? mapped(draft, *after, result) : result;
    });
}

View logSumExpOf(Draft& draft, const View& x, const Axes& axes)
{
    const ShiftedLogSum parts(draft, x, axes);
    return combined(draft, BinaryFunction::Add, parts.logSum, parts.peak);
}

Operators::mapped_type globalPooling(Reduction reduction)
{
    return
        [=](Call& call) { call.give(reduced(call.draft(), reduction, call.view(), axesFrom(2, call.shape().size()))); };
}

/// Before opset 13, the axes from `axis` on count as one.
Axes softmaxAxesOf(Call& call)
{
    const bool isOld = call.opset() < 13;
    const std::size_t axis = call.axisOf(call.integer("axis", isOld ? 1 : -1), call.shape().size());
    return isOld ? axesFrom(axis, call.shape().size()) : Axes{axis};
}

void readSoftmax(Call& call)
{
    call.give(alongAxes(call.draft(), call.view(), softmaxAxesOf(call),
                        [](ops::AxisRange axes) { return ops::Softmax{axes}; }));
}

void readLogSoftmax(Call& call)
{
    const ShiftedLogSum parts(call.draft(), call.view(), softmaxAxesOf(call));
    call.give(combined(call.draft(), BinaryFunction::Subtract, parts.shifted, parts.logSum));
}

View normalized(Draft& draft, const View& x, const Axes& axes, double epsilon, ops::AxisNorm::Kind kind)
{
    return alongAxes(draft, x, axes,
                     [&](ops::AxisRange range) { return ops::AxisNorm{range, epsilon, false, false, kind}; });
}

void readAxisNorm(Call& call, ops::AxisNorm::Kind kind)
{
    Draft& draft = call.draft();
    call.refuseIf(call.integer("stash_type", onnx::TensorProto::FLOAT) != onnx::TensorProto::FLOAT, "with stash_type");
    const std::size_t rank = call.shape().size();
    const Axes axes = axesFrom(call.axisOf(call.integer("axis", -1), rank), rank);
    const double epsilon = call.real("epsilon", 1e-5);
    const View x = call.view();
    const View scaled =
        combined(draft, BinaryFunction::Multiply, normalized(draft, x, axes, epsilon, kind), call.view(1));
    call.give(call.has(2) ? combined(draft, BinaryFunction::Add, scaled, call.view(2)) : scaled);
    if (!call.wants(1) && !call.wants(2))
        return;

    const View mean = reduced(draft, Reduction::Mean, x, axes);
    const View squares = mapped(draft, UnaryFunction::Square, combined(draft, BinaryFunction::Subtract, x, mean));
    const View variance = mapped(draft, ops::Affine{1, epsilon}, reduced(draft, Reduction::Mean, squares, axes));
    call.give(mean, 1);
    call.give(
        combined(draft, BinaryFunction::Divide, scalarView(draft, 1), mapped(draft, UnaryFunction::Sqrt, variance)), 2);
}

void readLpNormalization(Call& call)
{
    constexpr double leastSquares = 1e-30; // zeros stay zeros
    call.refuseIf(call.integer("p", 2) != 2, "with p = 1");
    call.give(normalized(call.draft(), call.view(), {call.axisOf(call.integer("axis", -1), call.shape().size())},
                         leastSquares, ops::AxisNorm::Kind::UnitLength));
}

/// One number for each position of axis 1, so that it broadcasts to a view of this rank.
View perChannel(View view, std::size_t rank)
{
    view.axes.resize(std::max<std::size_t>(rank, 2) - 1);
    return view;
}

/// Times the call's input 1, plus its input 2.
View withChannelWeights(const Call& call, const View& x)
{
    View result = x;
    for (const int input : {1, 2}) {
        // PyTorch's exports give neutral ones to a norm of groups, and its channels' weights follow.
        const View weights = withoutRepeats(call.draft(), call.view(input));
        const bool isNeutral = call.draft().scalarOf(weights.tensor) == (input == 1 ? 1.0F : 0.0F);
        if (!isNeutral) {
            result = combined(call.draft(), input == 1 ? BinaryFunction::Multiply : BinaryFunction::Add, result,
                              perChannel(call.view(input), x.rank()));
        }
    }
    return result;
}

/// Each [example, group] of x has a mean and a variance of its own.
View normalizedByGroup(Draft& draft, const View& x, double epsilon)
{
    const Arrangement arrangement(x);
    const View arranged = arrangement.applied(draft, x);
    const Axes owners = arrangement.owners();
    const Shape shape = arranged.shape();
    const auto groups = static_cast<std::size_t>(std::ranges::find(owners, 1) - owners.begin());
    const Index positions = groups == 0 ? 1 : elementCount(std::span(shape).subspan(1, groups - 1));
    const bool isChannelsLast =
        positions > 1 && owners[0] == 0 && std::ranges::count(owners, 0) == 1 && std::ranges::count(owners, 1) == 1;
    if (!isChannelsLast) {
        return x.rank() > 2 ? normalized(draft, x, axesFrom(2, x.rank()), epsilon, ops::AxisNorm::Kind::Standard)
                            : mapped(draft, ops::Affine{0}, x);
    }
    const Shape images{shape[0], positions, elementCount(std::span(shape).subspan(groups))};
    const TensorId result = draft.add(ops::GroupNorm{shape[groups], epsilon, false, false},
                                      {draft.reshaped(dense(draft, arranged), images)});
    return arrangement.undone(draft, denseView(result, shape));
}

void readInstanceNorm(Call& call)
{
    call.give(withChannelWeights(call, normalizedByGroup(call.draft(), call.view(), call.real("epsilon", 1e-5))));
}

void readGroupNorm(Call& call)
{
    Draft& draft = call.draft();
    call.refuseIf(call.integer("stash_type", onnx::TensorProto::FLOAT) != onnx::TensorProto::FLOAT, "with stash_type");
    const Shape& shape = call.shape();
    const Index groups = call.integer("num_groups", 1);
    const View grouped = reshaped(draft, call.view(), {shape[0], groups, elementCount(shape) / shape[0] / groups});
    const View result = normalizedByGroup(draft, grouped, call.real("epsilon", 1e-5));
    // Before opset 21, the weights are those of the groups.
    call.give(call.opset() < 21 ? reshaped(draft, withChannelWeights(call, result), shape)
                                : withChannelWeights(call, reshaped(draft, result, shape)));
}

void readBatchNorm(Call& call)
{
    Draft& draft = call.draft();
    call.ignore({"momentum"});
    call.refuseIf(call.integer("training_mode", 0) != 0 || call.node().output_size() > 1, "in training mode");
    call.refuseIf(call.integer("spatial", 1) != 1, "with spatial = 0");
    const double epsilon = call.real("epsilon", 1e-5);
    const View x = call.view();
    std::vector<TensorId> operands;
    for (const int input : {1, 2, 3, 4})
        operands.push_back(dense(draft, call.view(input)));
    if (x.rank() > 1 && std::ranges::all_of(operands, [&](TensorId operand) { return draft.isWeight(operand); })) {
        const Axes order = memoryOrderOf(x);
        const Axes back = inverseOf(order);
        operands.insert(operands.begin(), dense(draft, transposed(x, order)));
        call.give(transposed(denseView(draft, draft.add(ops::BatchNorm{back[1], epsilon}, operands)), back));
        return;
    }
    // Backends fold our batch norm's statistics ahead of the call.
    const View deviations = mapped(draft, UnaryFunction::Sqrt, mapped(draft, ops::Affine{1, epsilon}, call.view(4)));
    const View centered = combined(draft, BinaryFunction::Subtract, x, perChannel(call.view(3), x.rank()));
    call.give(
        withChannelWeights(call, combined(draft, BinaryFunction::Divide, centered, perChannel(deviations, x.rank()))));
}

} // namespace

Operators statisticsOperators()
{
    using enum UnaryFunction;
    return {
        {"BatchNormalization", readBatchNorm},
        {"GlobalAveragePool", globalPooling(Reduction::Mean)},
        {"GlobalMaxPool", globalPooling(Reduction::Maximum)},
        {"GroupNormalization", readGroupNorm},
        {"InstanceNormalization", readInstanceNorm},
        {"LayerNormalization", [](Call& call) { readAxisNorm(call, ops::AxisNorm::Kind::Standard); }},
        {"LogSoftmax", readLogSoftmax},
        {"LpNormalization", readLpNormalization},
        {"RMSNormalization", [](Call& call) { readAxisNorm(call, ops::AxisNorm::Kind::RootMeanSquare); }},
        {"ReduceL1", reductionOf(Reduction::Sum, Abs)},
        {"ReduceL2", reductionOf(Reduction::Sum, Square, Sqrt)},
        {"ReduceLogSum", reductionOf(Reduction::Sum, {}, Log)},
        {"ReduceLogSumExp", reductionBy(logSumExpOf)},
        {"ReduceMax", reductionOf(Reduction::Maximum)},
        {"ReduceMean", reductionOf(Reduction::Mean)},
        {"ReduceMin", reductionOf(Reduction::Minimum)},
        {"ReduceSum", reductionOf(Reduction::Sum)},
        {"ReduceSumSquare", reductionOf(Reduction::Sum, Square)},
        {"Softmax", readSoftmax},
    };
}

} // namespace layerbench::onnx_reading
