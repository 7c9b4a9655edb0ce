#include "backends/cuda/descriptors.h"
#include "backends/cuda/normalization.h"

namespace layerbench::cuda {
namespace {

/// One op of cuDNN's graph interface, from its tensors to a plan that runs.
class GraphCall
{
public:
    GraphCall(Program& program, cudnnBackendDescriptorType_t kind) : m_program(program), m_op(make(kind)) {}

    template <typename Value>
    void setOption(cudnnBackendAttributeName_t name, cudnnBackendAttributeType_t type, Value value)
    {
        set(m_op, name, type, std::array{value});
    }

    /// Of a dense matrix. One element may lie on the host instead, and must then outlive the call.
    void setTensor(cudnnBackendAttributeName_t name, const View& matrix, bool isOnHost = false)
    {
        const Index columns = matrix.shape[1];
        m_ids.push_back(std::ssize(m_ids) + 1);
        m_addresses.push_back(matrix.array.data);
        Raw tensor = make(CUDNN_BACKEND_TENSOR_DESCRIPTOR);
        set(tensor, CUDNN_ATTR_TENSOR_DATA_TYPE, CUDNN_TYPE_DATA_TYPE, std::array{cudnnTypeOf(matrix.array.type)});
        set(tensor, CUDNN_ATTR_TENSOR_DIMENSIONS, CUDNN_TYPE_INT64, Shape{matrix.shape[0], columns, 1, 1});
        set(tensor, CUDNN_ATTR_TENSOR_STRIDES, CUDNN_TYPE_INT64, Shape{columns, 1, columns, columns});
        set(tensor, CUDNN_ATTR_TENSOR_UNIQUE_ID, CUDNN_TYPE_INT64, Shape{m_ids.back()});
        set(tensor, CUDNN_ATTR_TENSOR_BYTE_ALIGNMENT, CUDNN_TYPE_INT64, Shape{16});
        set(tensor, CUDNN_ATTR_TENSOR_IS_BY_VALUE, CUDNN_TYPE_BOOLEAN, std::array{isOnHost});
        setDescriptor(m_op, name, finalized(tensor));
    }

    void add(const std::string& name, const std::shared_ptr<const void>& keptAlive = {})
    {
        cudnnHandle_t handle = m_program.context().cudnn();
        Raw graph = make(CUDNN_BACKEND_OPERATIONGRAPH_DESCRIPTOR);
        setDescriptor(graph, CUDNN_ATTR_OPERATIONGRAPH_OPS, finalized(m_op));
        set(graph, CUDNN_ATTR_OPERATIONGRAPH_HANDLE, CUDNN_TYPE_HANDLE, std::array{handle});
        Raw plan = firstPlan(finalized(graph), handle);

        std::int64_t bytes = 0;
        std::int64_t count = 0;
        check(cudnnBackendGetAttribute(plan, CUDNN_ATTR_EXECUTION_PLAN_WORKSPACE_SIZE, CUDNN_TYPE_INT64, 1, &count,
                                       &bytes),
              "cudnnBackendGetAttribute");
        Raw pack = make(CUDNN_BACKEND_VARIANT_PACK_DESCRIPTOR);
        set(pack, CUDNN_ATTR_VARIANT_PACK_UNIQUE_IDS, CUDNN_TYPE_INT64, m_ids);
        set(pack, CUDNN_ATTR_VARIANT_PACK_DATA_POINTERS, CUDNN_TYPE_VOID_PTR, m_addresses);
        set(pack, CUDNN_ATTR_VARIANT_PACK_WORKSPACE, CUDNN_TYPE_VOID_PTR, std::array{m_program.allocateBytes(bytes)});
        finalized(pack);
        m_program.addCall(name, [handle, plan, pack, owners = std::pair(m_descriptors, keptAlive)] {
            check(cudnnBackendExecute(handle, plan, pack), "cudnnBackendExecute");
        });
    }

private:
    using Raw = cudnnBackendDescriptor_t;

    Raw make(cudnnBackendDescriptorType_t kind)
    {
        Raw raw = nullptr;
        check(cudnnBackendCreateDescriptor(kind, &raw), "cudnnBackendCreateDescriptor");
        return m_descriptors.emplace_back(Handle<Raw, cudnnBackendDestroyDescriptor>(raw)).get();
    }

    template <typename Values>
    static void set(Raw descriptor, cudnnBackendAttributeName_t name, cudnnBackendAttributeType_t type,
                    const Values& values)
    {
        check(cudnnBackendSetAttribute(descriptor, name, type, std::ssize(values),
                                       static_cast<const void*>(values.data())),
              "cudnnBackendSetAttribute");
    }

    static void setDescriptor(Raw descriptor, cudnnBackendAttributeName_t name, Raw value)
    {
        set(descriptor, name, CUDNN_TYPE_BACKEND_DESCRIPTOR, std::array{value});
    }

    static Raw finalized(Raw descriptor)
    {
        check(cudnnBackendFinalize(descriptor), "cudnnBackendFinalize");
        return descriptor;
    }

    /// The heuristic's suggestions are in order, but any may fail: for one, if the run-time compiler is missing.
    Raw firstPlan(Raw graph, cudnnHandle_t handle)
    {
        cudnnStatus_t firstError = CUDNN_STATUS_NOT_SUPPORTED;
        const auto succeeds = [&](cudnnStatus_t status) {
            if (status != CUDNN_STATUS_SUCCESS && isRefusal(firstError))
                firstError = status;
            return status == CUDNN_STATUS_SUCCESS;
        };
        for (const cudnnBackendHeurMode_t mode : {CUDNN_HEUR_MODE_A, CUDNN_HEUR_MODE_FALLBACK}) {
            Raw heuristic = make(CUDNN_BACKEND_ENGINEHEUR_DESCRIPTOR);
            setDescriptor(heuristic, CUDNN_ATTR_ENGINEHEUR_OPERATION_GRAPH, graph);
            set(heuristic, CUDNN_ATTR_ENGINEHEUR_MODE, CUDNN_TYPE_HEUR_MODE, std::array{mode});
            std::array<Raw, 4> engines{};
            std::ranges::generate(engines, [&] { return make(CUDNN_BACKEND_ENGINECFG_DESCRIPTOR); });
            std::int64_t count = 0;
            if (!succeeds(cudnnBackendFinalize(heuristic)) ||
                !succeeds(cudnnBackendGetAttribute(heuristic, CUDNN_ATTR_ENGINEHEUR_RESULTS,
                                                   CUDNN_TYPE_BACKEND_DESCRIPTOR, std::ssize(engines), &count,
                                                   static_cast<void*>(engines.data()))))
                continue;
            for (Raw engine : std::span(engines).first(std::min<std::size_t>(count, engines.size()))) {
                Raw plan = make(CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR);
                set(plan, CUDNN_ATTR_EXECUTION_PLAN_HANDLE, CUDNN_TYPE_HANDLE, std::array{handle});
                setDescriptor(plan, CUDNN_ATTR_EXECUTION_PLAN_ENGINE_CONFIG, engine);
                if (succeeds(cudnnBackendFinalize(plan)))
                    return plan;
            }
        }
        check(firstError, "The search for an execution plan");
        return nullptr;
    }

    Program& m_program;
    std::vector<std::shared_ptr<void>> m_descriptors;
    Raw m_op;
    Shape m_ids;
    std::vector<void*> m_addresses;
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
    const auto epsilon = std::make_shared<Pack<packWidth>>(packOf<packWidth>(norm.epsilon));

    GraphCall forward(program, CUDNN_BACKEND_OPERATION_NORM_FORWARD_DESCRIPTOR);
    forward.setOption(CUDNN_ATTR_OPERATION_NORM_FWD_MODE, CUDNN_TYPE_NORM_MODE, mode);
    forward.setOption(CUDNN_ATTR_OPERATION_NORM_FWD_PHASE, CUDNN_TYPE_NORM_FWD_PHASE,
                      norm.upstream ? CUDNN_NORM_FWD_TRAINING : CUDNN_NORM_FWD_INFERENCE);
    forward.setTensor(CUDNN_ATTR_OPERATION_NORM_FWD_XDESC, norm.input);
    forward.setTensor(CUDNN_ATTR_OPERATION_NORM_FWD_SCALE_DESC, gamma);
    if (centers)
        forward.setTensor(CUDNN_ATTR_OPERATION_NORM_FWD_BIAS_DESC, perColumn(norm.beta, 0));
    if (means)
        forward.setTensor(CUDNN_ATTR_OPERATION_NORM_FWD_MEAN_DESC, means);
    if (inverseDeviations)
        forward.setTensor(CUDNN_ATTR_OPERATION_NORM_FWD_INV_VARIANCE_DESC, inverseDeviations);
    forward.setTensor(CUDNN_ATTR_OPERATION_NORM_FWD_EPSILON_DESC, {{epsilon->data()}, {1, 1}}, true);
    forward.setTensor(CUDNN_ATTR_OPERATION_NORM_FWD_YDESC, norm.output);
    forward.add(name, epsilon);
    if (!norm.upstream)
        return;

    program.beginBackward();
    addWeightGradients(program, norm, size, [&](void* gammaGradient, void* betaGradient) {
        GraphCall backward(program, CUDNN_BACKEND_OPERATION_NORM_BACKWARD_DESCRIPTOR);
        backward.setOption(CUDNN_ATTR_OPERATION_NORM_BWD_MODE, CUDNN_TYPE_NORM_MODE, mode);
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
