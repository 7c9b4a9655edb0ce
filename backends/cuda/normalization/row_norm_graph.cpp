#include "backends/cuda/cudnn/graph_call.h"
#include "backends/cuda/normalization/normalization.h"

namespace layerbench::cuda {
namespace {

/// A graph of one norm.
struct NormGraph
{
    NormGraph(Program& program, cudnnBackendDescriptorType_t kind) : graph(program), op(graph.make(kind)) {}

    /// Of a dense matrix, which cuDNN takes as images of one pixel.
    void setTensor(cudnnBackendAttributeName_t name, const View& matrix)
    {
        const View images = matrix.reshaped({matrix.shape[0], 1, 1, matrix.shape[1]});
        op.set(name, graph.stored(images.permuted({0, 3, 1, 2})).descriptor);
    }

    void add(const std::string& name)
    {
        graph.addOp(op);
        graph.add(name);
    }

    GraphCall graph;
    GraphDescriptor op;
};

} // namespace

void addCudnnRowNorm(Program& program, const Normalization& norm, bool centers)
{
    const Index rows = norm.input.shape[0];
    const Index size = norm.input.shape[1];
    const cudnnBackendNormMode_t mode = centers ? CUDNN_LAYER_NORM : CUDNN_RMS_NORM;
    const std::string name = centers ? "cuDNN layer norm" : "cuDNN RMS norm";
    const auto perColumn = [&](const View& weights, float absent) {
        return addSingles(program, weights, norm.isConstant, size, absent).reshaped({1, size});
    };
    const View gamma = perColumn(norm.gamma, 1);
    const View means = norm.upstream && centers ? program.allocateSingles({rows, 1}) : View{};
    const View inverseDeviations = norm.upstream ? program.allocateSingles({rows, 1}) : View{};

    NormGraph forward(program, CUDNN_BACKEND_OPERATION_NORM_FORWARD_DESCRIPTOR);
    forward.op.set(CUDNN_ATTR_OPERATION_NORM_FWD_MODE, CUDNN_TYPE_NORM_MODE, mode);
    forward.op.set(CUDNN_ATTR_OPERATION_NORM_FWD_PHASE, CUDNN_TYPE_NORM_FWD_PHASE,
                   norm.upstream ? CUDNN_NORM_FWD_TRAINING : CUDNN_NORM_FWD_INFERENCE);
    forward.setTensor(CUDNN_ATTR_OPERATION_NORM_FWD_XDESC, norm.input);
    forward.setTensor(CUDNN_ATTR_OPERATION_NORM_FWD_SCALE_DESC, gamma);
    if (centers)
        forward.setTensor(CUDNN_ATTR_OPERATION_NORM_FWD_BIAS_DESC, perColumn(norm.beta, 0));
    if (means)
        forward.setTensor(CUDNN_ATTR_OPERATION_NORM_FWD_MEAN_DESC, means);
    if (inverseDeviations)
        forward.setTensor(CUDNN_ATTR_OPERATION_NORM_FWD_INV_VARIANCE_DESC, inverseDeviations);
    forward.op.set(CUDNN_ATTR_OPERATION_NORM_FWD_EPSILON_DESC, forward.graph.constant(norm.epsilon).descriptor);
    forward.setTensor(CUDNN_ATTR_OPERATION_NORM_FWD_YDESC, norm.output);
    forward.add(name);
    if (!norm.upstream)
        return;

    program.beginBackward();
    addWeightGradients(program, norm, size, [&](void* gammaGradient, void* betaGradient) {
        NormGraph backward(program, CUDNN_BACKEND_OPERATION_NORM_BACKWARD_DESCRIPTOR);
        backward.op.set(CUDNN_ATTR_OPERATION_NORM_BWD_MODE, CUDNN_TYPE_NORM_MODE, mode);
        backward.setTensor(CUDNN_ATTR_OPERATION_NORM_BWD_XDESC, norm.input);
        backward.setTensor(CUDNN_ATTR_OPERATION_NORM_BWD_DYDESC, norm.upstream);
        backward.setTensor(CUDNN_ATTR_OPERATION_NORM_BWD_SCALE_DESC, gamma);
        backward.setTensor(CUDNN_ATTR_OPERATION_NORM_BWD_INV_VARIANCE_DESC, inverseDeviations);
        backward.setTensor(CUDNN_ATTR_OPERATION_NORM_BWD_DSCALE_DESC, {{gammaGradient}, gamma.shape});
        if (centers) {
            backward.setTensor(CUDNN_ATTR_OPERATION_NORM_BWD_MEAN_DESC, means);
            backward.setTensor(CUDNN_ATTR_OPERATION_NORM_BWD_DBIAS_DESC, {{betaGradient}, gamma.shape});
        }
        backward.setTensor(CUDNN_ATTR_OPERATION_NORM_BWD_DXDESC,
                           norm.inputGradient ? norm.inputGradient : program.allocate(norm.input.shape));
        backward.add(name);
    });
}

} // namespace layerbench::cuda
