#include "backends/cuda/normalization/normalization.h"

#include "backends/cuda/cudnn/descriptors.h"

namespace layerbench::cuda {
namespace {

template <typename NormOp>
Normalization normalizationOf(const NormOp& op, const KernelTensors& tensors, const Shape& shape, Index size)
{
    const auto weight = [&](const std::vector<Tensor*>& all, bool exists, std::size_t position) {
        return exists ? viewAt(all, position).reshaped({size}) : View{};
    };
    const std::size_t betaAt = op.scale ? 2 : 1;
    return {viewOf(tensors.inputs[0]).reshaped(shape),
            viewOf(tensors.output).reshaped(shape),
            weight(tensors.inputs, op.scale, 1),
            weight(tensors.inputs, op.center, betaAt),
            tensors.inputs.size() > 1 && tensors.isConstant(1),
            static_cast<float>(op.epsilon),
            viewOf(tensors.outputGradient).reshaped(shape),
            viewAt(tensors.inputGradients, 0).reshaped(shape),
            weight(tensors.inputGradients, op.scale, 1),
            weight(tensors.inputGradients, op.center, betaAt)};
}

/// Has `addSteps` normalize [rows, size] in place of [outer, size, inner], with copies in between where inner > 1.
void addAlongRows(Program& program, const Normalization& given,
                  const std::function<void(const Normalization&)>& addSteps)
{
    const Shape& shape = given.input.shape;
    const Shape rows{shape[0] * shape[2], shape[1]};
    const auto read = [&](const View& view) {
        return view ? addDenseCopy(program, view.withAxesSwapped(1, 2)).reshaped(rows) : view;
    };
    const auto stage = [&](const View& view) {
        return view && shape[2] > 1 ? program.allocate(rows) : view.reshaped(rows);
    };
    const auto write = [&](const View& staged, const View& view) {
        if (shape[2] > 1)
            addCopy(program, staged.reshaped({shape[0], shape[2], shape[1]}).withAxesSwapped(1, 2), view);
    };
    Normalization norm = given;
    norm.input = read(given.input);
    norm.output = stage(given.output);
    program.beginBackward();
    norm.upstream = read(given.upstream);
    norm.inputGradient = stage(given.inputGradient);
    program.beginForward();
    addSteps(norm);
    program.beginForward();
    write(norm.output, given.output);
    program.beginBackward();
    write(norm.inputGradient, given.inputGradient);
}

void addOwnRowNorm(Program& program, const Normalization& norm, ops::AxisNorm::Kind kind)
{
    const Index count = norm.input.shape[0];
    const Index size = norm.input.shape[1];
    const NormalizedRows rows{
        .rows = count,
        .size = size,
        .weight = kind == ops::AxisNorm::Kind::UnitLength ? 1 : 1 / static_cast<float>(size),
        .epsilon = norm.epsilon,
        .input = norm.input.array,
        .gamma = norm.gamma.array,
        .means = kind == ops::AxisNorm::Kind::Standard ? program.allocateSingles({count}).singles() : nullptr,
        .inverseDeviations = program.allocateSingles({count}).singles()};
    program.add(RowNorm{rows, norm.beta.array, norm.output.array});
    program.beginBackward();
    if (norm.inputGradient)
        program.add(RowNormGradient{rows, norm.upstream.array, norm.inputGradient.array});
    addReduction(program, {1, count, size},
                 {.x = norm.input.array,
                  .y = norm.upstream.array,
                  .means = rows.means,
                  .inverseDeviations = rows.inverseDeviations},
                 norm.gammaGradient);
    addSum(program, norm.upstream, norm.betaGradient);
}

/// The norm is [outer, channels, inner]. In inference, `mean` and `variance` are the moving ones.
void addCudnnBatchNorm(Program& program, const Normalization& norm, Index batch, const View& mean, const View& variance)
{
    const Shape& shape = norm.input.shape;
    const Index channels = shape[1];
    if (norm.upstream && norm.input.size() == channels)
        throw unsupported("A batch of one element has no variance.");
    const TensorDescriptor x =
        describeTensor(shape[2] > 1 ? norm.input.reshaped({shape[0], channels, shape[2], 1})
                                    : channelsSecond(norm.input.reshaped({batch, shape[0] / batch, 1, channels})));
    // Each is the fastest for its shapes. The persistent one can overflow on extreme inputs, which a check would find.
    const cudnnBatchNormMode_t mode = norm.input.size() == batch * channels ? CUDNN_BATCHNORM_PER_ACTIVATION
                                      : norm.upstream && shape[2] == 1      ? CUDNN_BATCHNORM_SPATIAL_PERSISTENT
                                                                            : CUDNN_BATCHNORM_SPATIAL;
    const TensorDescriptor perChannel = emptyTensorDescriptor();
    check(cudnnDeriveBNTensorDescriptor(perChannel.get(), x.get(), mode), "cudnnDeriveBNTensorDescriptor");
    const auto singles = [&](const View& weights, float absent) {
        return addSingles(program, weights, norm.isConstant, channels, absent).singles();
    };
    const float* gamma = singles(norm.gamma, 1);
    const float* beta = singles(norm.beta, 0);
    cudnnHandle_t handle = program.context().cudnn();
    if (!norm.upstream) {
        program.addCall(
            "cudnnBatchNormalizationForwardInference", [=, means = singles(mean, 0), variances = singles(variance, 1)] {
                check(cudnnBatchNormalizationForwardInference(handle, mode, &one, &zero, x.get(), norm.input.array.data,
                                                              x.get(), norm.output.array.data, perChannel.get(), gamma,
                                                              beta, means, variances, norm.epsilon),
                      "cudnnBatchNormalizationForwardInference");
            });
        return;
    }

    float* means = program.allocateSingles({channels}).singles();
    float* inverseDeviations = program.allocateSingles({channels}).singles();
    constexpr cudnnBatchNormOps_t plain = CUDNN_BATCHNORM_OPS_BN;
    std::size_t forwardBytes = 0;
    std::size_t backwardBytes = 0;
    std::size_t reserveBytes = 0;
    check(cudnnGetBatchNormalizationForwardTrainingExWorkspaceSize(handle, mode, plain, x.get(), x.get(), x.get(),
                                                                   perChannel.get(), nullptr, &forwardBytes),
          "cudnnGetBatchNormalizationForwardTrainingExWorkspaceSize");
    check(cudnnGetBatchNormalizationBackwardExWorkspaceSize(handle, mode, plain, x.get(), x.get(), x.get(), nullptr,
                                                            x.get(), perChannel.get(), nullptr, &backwardBytes),
          "cudnnGetBatchNormalizationBackwardExWorkspaceSize");
    check(cudnnGetBatchNormalizationTrainingExReserveSpaceSize(handle, mode, plain, nullptr, x.get(), &reserveBytes),
          "cudnnGetBatchNormalizationTrainingExReserveSpaceSize");
    void* workspace = program.allocateBytes(std::max(forwardBytes, backwardBytes));
    void* reserve = program.allocateBytes(reserveBytes);
    const std::string variant = mode == CUDNN_BATCHNORM_SPATIAL_PERSISTENT ? ":persistent" : "";
    program.addCall("cudnnBatchNormalizationForwardTrainingEx" + variant, [=] {
        check(cudnnBatchNormalizationForwardTrainingEx(
                  handle, mode, plain, &one, &zero, x.get(), norm.input.array.data, nullptr, nullptr, x.get(),
                  norm.output.array.data, perChannel.get(), gamma, beta, 0, nullptr, nullptr, norm.epsilon, means,
                  inverseDeviations, nullptr, workspace, forwardBytes, reserve, reserveBytes),
              "cudnnBatchNormalizationForwardTrainingEx");
    });
    program.beginBackward();
    const View gradient = norm.inputGradient ? norm.inputGradient : program.allocate(shape);
    addWeightGradients(program, norm, channels, [&](void* gammaGradient, void* betaGradient) {
        program.addCall("cudnnBatchNormalizationBackwardEx", [=] {
            check(cudnnBatchNormalizationBackwardEx(
                      handle, mode, plain, &one, &zero, &one, &zero, x.get(), norm.input.array.data, nullptr, nullptr,
                      x.get(), norm.upstream.array.data, nullptr, nullptr, x.get(), gradient.array.data,
                      perChannel.get(), gamma, nullptr, gammaGradient, betaGradient, norm.epsilon, means,
                      inverseDeviations, nullptr, workspace, backwardBytes, reserve, reserveBytes),
                  "cudnnBatchNormalizationBackwardEx");
        });
    });
}

void addOwnBatchNorm(Program& program, const Normalization& norm, const View& mean, const View& variance)
{
    using enum BinaryFunction;
    const Index channels = norm.input.shape[1];
    if (!norm.upstream) {
        const auto perChannel = [&](const View& view) { return view.reshaped({channels, 1}); };
        const View factors = program.allocateSingles({channels});
        program.prepare(norm.isConstant, [&] {
            addMap(program,
                   Formula{variance}
                       .apply({.kind = Link::Kind::InverseRoot, .a = norm.epsilon})
                       .combine(Multiply, norm.gamma),
                   factors);
        });
        addMap(program,
               Formula{norm.input}
                   .combine(Subtract, perChannel(mean))
                   .combine(Multiply, perChannel(factors))
                   .combine(Add, perChannel(norm.beta)),
               norm.output);
        return;
    }
    addAlongRows(program, norm, [&](Normalization rows) {
        for (View* view : {&rows.input, &rows.output, &rows.upstream, &rows.inputGradient})
            *view = view->reshaped({1, norm.input.size() / channels, channels});
        addOwnChannelNorm(program, rows, channels);
    });
}

} // namespace

void addWeightGradients(Program& program, const Normalization& norm, Index size,
                        const std::function<void(void* gamma, void* beta)>& write)
{
    const auto isDirect = [](const View& gradient) { return gradient && gradient.array.type == DataType::F32; };
    const View gamma = isDirect(norm.gammaGradient) ? norm.gammaGradient : program.allocateSingles({size});
    const View beta = isDirect(norm.betaGradient) ? norm.betaGradient : program.allocateSingles({size});
    write(gamma.array.data, beta.array.data);
    if (!isDirect(norm.gammaGradient))
        addCopy(program, gamma, norm.gammaGradient);
    if (!isDirect(norm.betaGradient))
        addCopy(program, beta, norm.betaGradient);
}

void plan(Program& program, const ops::BatchNorm& op, const KernelTensors& tensors)
{
    const Shape& shape = tensors.output->shape();
    const auto [outer, channels, inner] = splitAround(shape, {op.axis});
    const Normalization norm = normalizationOf(op, tensors, {outer, channels, inner}, channels);
    const View mean = viewAt(tensors.inputs, tensors.inputs.size() - 2);
    const View variance = viewAt(tensors.inputs, tensors.inputs.size() - 1);
    program.addFastest({[&] { addCudnnBatchNorm(program, norm, op.axis > 0 ? shape[0] : 1, mean, variance); },
                        [&] { addOwnBatchNorm(program, norm, mean, variance); }});
}

void plan(Program& program, const ops::GroupNorm& op, const KernelTensors& tensors)
{
    const Shape& shape = tensors.output->shape();
    addOwnChannelNorm(program,
                      normalizationOf(op, tensors,
                                      {shape[0], tensors.output->size() / shape[0] / shape.back(), shape.back()},
                                      shape.back()),
                      op.groups);
}

void plan(Program& program, const ops::AxisNorm& op, const KernelTensors& tensors)
{
    using Kind = ops::AxisNorm::Kind;
    const AxisSplit split = splitAround(tensors.output->shape(), op.axes);
    addAlongRows(program, normalizationOf(op, tensors, {split.outer, split.size, split.inner}, split.size),
                 [&](const Normalization& norm) {
                     const auto withCudnn = [&] {
                         // Its engines are compiled for each size, and want whole vectors.
                         if (op.kind == Kind::UnitLength || split.size % 8 != 0)
                             throw unsupported("cuDNN has no engine for this normalization.");
                         addCudnnRowNorm(program, norm, op.kind == Kind::Standard);
                     };
                     program.addFastest({withCudnn, [&] { addOwnRowNorm(program, norm, op.kind); }});
                 });
}

} // namespace layerbench::cuda
