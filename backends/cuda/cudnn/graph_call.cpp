#include "backends/cuda/cudnn/graph_call.h"

#include "backends/cuda/cudnn/descriptors.h"
#include "backends/cuda/driver/description.h"

namespace layerbench::cuda {

GraphDescriptor GraphDescriptor::finalized() const
{
    check(cudnnBackendFinalize(m_raw), "cudnnBackendFinalize");
    return *this;
}

GraphDescriptor GraphCall::make(cudnnBackendDescriptorType_t kind)
{
    cudnnBackendDescriptor_t raw = nullptr;
    check(cudnnBackendCreateDescriptor(kind, &raw), "cudnnBackendCreateDescriptor");
    m_owned.emplace_back(Handle<cudnnBackendDescriptor_t, cudnnBackendDestroyDescriptor>(raw));
    return GraphDescriptor(raw);
}

GraphTensor GraphCall::stored(const View& view)
{
    return describe(view, cudnnTypeOf(view.array.type), Place::Device);
}

GraphTensor GraphCall::constant(float value)
{
    const auto number = std::make_shared<StoredPack<float, packWidth>>(StoredPack<float, packWidth>{{value}});
    m_owned.push_back(number);
    return describe({{number.get()}, {1, 1, 1, 1}}, CUDNN_DATA_FLOAT, Place::Host);
}

GraphTensor GraphCall::transient(const View& layout, cudnnDataType_t type)
{
    return describe(layout, type, Place::Nowhere);
}

GraphTensor GraphCall::describe(const View& view, cudnnDataType_t type, Place place)
{
    const Index id = ++m_lastId;
    m_tensorsText +=
        Message(", %1 by %2 of type %3 in place %4")
            .arg(shapeText(view.shape), shapeText(view.strides), static_cast<int>(type), static_cast<int>(place));
    if (place != Place::Nowhere) {
        m_ids.push_back(id);
        m_addresses.push_back(view.array.data);
    }
    return {make(CUDNN_BACKEND_TENSOR_DESCRIPTOR)
                .set(CUDNN_ATTR_TENSOR_DATA_TYPE, CUDNN_TYPE_DATA_TYPE, type)
                .setAll(CUDNN_ATTR_TENSOR_DIMENSIONS, CUDNN_TYPE_INT64, view.shape)
                .setAll(CUDNN_ATTR_TENSOR_STRIDES, CUDNN_TYPE_INT64, view.strides)
                .set(CUDNN_ATTR_TENSOR_UNIQUE_ID, CUDNN_TYPE_INT64, id)
                .set(CUDNN_ATTR_TENSOR_BYTE_ALIGNMENT, CUDNN_TYPE_INT64, Index{widestAccessBytes})
                .set(CUDNN_ATTR_TENSOR_IS_BY_VALUE, CUDNN_TYPE_BOOLEAN, place == Place::Host)
                .set(CUDNN_ATTR_TENSOR_IS_VIRTUAL, CUDNN_TYPE_BOOLEAN, place == Place::Nowhere)
                .finalized(),
            view.shape};
}

void GraphCall::addOp(const GraphDescriptor& op)
{
    m_ops.push_back(op.finalized().raw());
}

std::shared_ptr<const GraphPlan> GraphCall::sharedPlan(const std::string& name)
{
    std::weak_ptr<const GraphPlan>& known = m_program.context().graphPlans()[name + m_tensorsText];
    std::shared_ptr<const GraphPlan> plan = known.lock();
    if (!plan) {
        const GraphDescriptor descriptor =
            firstPlan(make(CUDNN_BACKEND_OPERATIONGRAPH_DESCRIPTOR)
                          .setAll(CUDNN_ATTR_OPERATIONGRAPH_OPS, CUDNN_TYPE_BACKEND_DESCRIPTOR, m_ops)
                          .set(CUDNN_ATTR_OPERATIONGRAPH_HANDLE, CUDNN_TYPE_HANDLE, m_program.context().cudnn())
                          .finalized());
        known = plan = std::make_shared<GraphPlan>(GraphPlan{descriptor, m_owned});
    }
    return plan;
}

void GraphCall::add(const std::string& name)
{
    cudnnHandle_t handle = m_program.context().cudnn();
    const std::shared_ptr<const GraphPlan> plan = sharedPlan(name);
    std::int64_t bytes = 0;
    std::int64_t count = 0;
    check(cudnnBackendGetAttribute(plan->descriptor.raw(), CUDNN_ATTR_EXECUTION_PLAN_WORKSPACE_SIZE, CUDNN_TYPE_INT64,
                                   1, &count, &bytes),
          "cudnnBackendGetAttribute");
    const GraphDescriptor pack =
        make(CUDNN_BACKEND_VARIANT_PACK_DESCRIPTOR)
            .setAll(CUDNN_ATTR_VARIANT_PACK_UNIQUE_IDS, CUDNN_TYPE_INT64, m_ids)
            .setAll(CUDNN_ATTR_VARIANT_PACK_DATA_POINTERS, CUDNN_TYPE_VOID_PTR, m_addresses)
            .set(CUDNN_ATTR_VARIANT_PACK_WORKSPACE, CUDNN_TYPE_VOID_PTR, m_program.allocateBytes(bytes))
            .finalized();
    m_program.addCall(name, [handle, plan, pack, owned = m_owned] {
        check(cudnnBackendExecute(handle, plan->descriptor.raw(), pack.raw()), "cudnnBackendExecute");
    });
}

/// The heuristic's suggestions are in order, but any may fail: for one, if the run-time compiler is missing.
GraphDescriptor GraphCall::firstPlan(const GraphDescriptor& graph)
{
    cudnnStatus_t firstError = CUDNN_STATUS_NOT_SUPPORTED;
    const auto succeeds = [&](cudnnStatus_t status) {
        if (status != CUDNN_STATUS_SUCCESS && isRefusal(firstError))
            firstError = status;
        return status == CUDNN_STATUS_SUCCESS;
    };
    for (const cudnnBackendHeurMode_t mode : {CUDNN_HEUR_MODE_A, CUDNN_HEUR_MODE_FALLBACK}) {
        const GraphDescriptor heuristic = make(CUDNN_BACKEND_ENGINEHEUR_DESCRIPTOR);
        heuristic.set(CUDNN_ATTR_ENGINEHEUR_OPERATION_GRAPH, graph)
            .set(CUDNN_ATTR_ENGINEHEUR_MODE, CUDNN_TYPE_HEUR_MODE, mode);
        std::array<cudnnBackendDescriptor_t, 4> engines{};
        std::ranges::generate(engines, [&] { return make(CUDNN_BACKEND_ENGINECFG_DESCRIPTOR).raw(); });
        std::int64_t count = 0;
        if (!succeeds(cudnnBackendFinalize(heuristic.raw())) ||
            !succeeds(cudnnBackendGetAttribute(heuristic.raw(), CUDNN_ATTR_ENGINEHEUR_RESULTS,
                                               CUDNN_TYPE_BACKEND_DESCRIPTOR, std::ssize(engines), &count,
                                               static_cast<void*>(engines.data()))))
            continue;
        for (cudnnBackendDescriptor_t engine : std::span(engines).first(std::min<std::size_t>(count, engines.size()))) {
            const GraphDescriptor plan = make(CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR);
            plan.set(CUDNN_ATTR_EXECUTION_PLAN_HANDLE, CUDNN_TYPE_HANDLE, m_program.context().cudnn())
                .set(CUDNN_ATTR_EXECUTION_PLAN_ENGINE_CONFIG, GraphDescriptor(engine));
            if (succeeds(cudnnBackendFinalize(plan.raw())))
                return plan;
        }
    }
    if (!loadRuntimeCompiler())
        throw Failure(Status::Failed,
                      {reasons::libraryError, "cuDNN compiles this with NVRTC, which is not installed"});
    check(firstError, "The search for an execution plan");
    return graph;
}

} // namespace layerbench::cuda
