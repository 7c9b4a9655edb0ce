/// The calls of the graph interface. The real cuDNN checks tensors and ops. It can build their plan too, without a
/// device, from a description of one.
#include "tests/backends/simulated_gpu/cudnn_graph.h"

#include <dlfcn.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace layerbench::simulated {
namespace {

std::map<std::intptr_t, Described> descriptors;

Described& describedBy(cudnnBackendDescriptor_t descriptor)
{
    return descriptors.at(reinterpret_cast<std::intptr_t>(descriptor));
}

template <typename Function>
Function* realOf(Function* /*simulated*/, const char* name)
{
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

const auto realCreate = realOf(cudnnBackendCreateDescriptor, "cudnnBackendCreateDescriptor");
const auto realDestroy = realOf(cudnnBackendDestroyDescriptor, "cudnnBackendDestroyDescriptor");
const auto realSet = realOf(cudnnBackendSetAttribute, "cudnnBackendSetAttribute");
const auto realGet = realOf(cudnnBackendGetAttribute, "cudnnBackendGetAttribute");
const auto realFinalize = realOf(cudnnBackendFinalize, "cudnnBackendFinalize");

bool isReal(const Described& described)
{
    constexpr std::array forDevices{CUDNN_BACKEND_OPERATIONGRAPH_DESCRIPTOR, CUDNN_BACKEND_ENGINEHEUR_DESCRIPTOR,
                                    CUDNN_BACKEND_ENGINECFG_DESCRIPTOR, CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR};
    return behaves("hopper") || std::ranges::count(forDevices, described.kind) == 0;
}

/// Where the real library would ask a handle for its device.
cudnnStatus_t describeHopperTo([[maybe_unused]] cudnnBackendDescriptor_t descriptor,
                               [[maybe_unused]] cudnnBackendDescriptorType_t kind)
{
#if CUDNN_VERSION >= 91100
    static const cudnnBackendDescriptor_t hopper = [] { // NOLINT(misc-misplaced-const)
        constexpr std::string_view json =
            R"({"deviceName": "NVIDIA H100 80GB HBM3", "deviceVer": 900, "driverVer": 13000,
            "multiProcessorCount": 132, "warpSize": 32, "maxCtasPerSM": 32, "supportCoopLaunch": 1,
            "maxThreadsPerBlock": 1024, "maxThreadsPerSM": 2048, "regsPerBlock": 65536, "maxRegistersPerSM": 65536,
            "maxSharedMemoryPerBlock": 49152, "maxSharedMemoryPerBlockOptin": 232448,
            "reservedSharedMemoryPerBlock": 1024, "l2CacheSize": 52428800, "totalGlobalMem": 85000000000,
            "maxBlockSize": [1024, 1024, 64], "maxGridSize": [2147483647, 65535, 65535],
            "smClockRateKHz": 1980000, "memClockRateKHz": 2619000,
            "cudaDeviceId": 0, "pciDeviceId": 0, "isTccDriver": 0})";
        cudnnBackendDescriptor_t device = nullptr;
        realCreate(CUDNN_BACKEND_DEVICEPROP_DESCRIPTOR, &device);
        realSet(device, CUDNN_ATTR_DEVICEPROP_JSON_REPRESENTATION, CUDNN_TYPE_CHAR, std::ssize(json), json.begin());
        require(realFinalize(device) == CUDNN_STATUS_SUCCESS, "cuDNN does not take the description of a device.");
        return device;
    }();
    if (kind == CUDNN_BACKEND_ENGINEHEUR_DESCRIPTOR || kind == CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR) {
        return realSet(descriptor,
                       kind == CUDNN_BACKEND_ENGINEHEUR_DESCRIPTOR ? CUDNN_ATTR_ENGINEHEUR_DEVICEPROP
                                                                   : CUDNN_ATTR_EXECUTION_PLAN_DEVICEPROP,
                       CUDNN_TYPE_BACKEND_DESCRIPTOR, 1, static_cast<const void*>(&hopper));
    }
#endif
    return CUDNN_STATUS_SUCCESS;
}

} // namespace

const Described& Described::operator[](cudnnBackendAttributeName_t name) const
{
    return descriptors.at(number(name));
}

Elements elementsOf(const Described& tensor)
{
    const auto type = static_cast<cudnnDataType_t>(tensor.number(CUDNN_ATTR_TENSOR_DATA_TYPE));
    return {type == CUDNN_DATA_INT32 || type == CUDNN_DATA_BOOLEAN ? DataType::F32 : typeOf(type),
            tensor.attributes.at(CUDNN_ATTR_TENSOR_DIMENSIONS), tensor.attributes.at(CUDNN_ATTR_TENSOR_STRIDES)};
}

void* addressOf(const Described& tensor, const Described& pack)
{
    if (tensor.number(CUDNN_ATTR_TENSOR_IS_VIRTUAL))
        return nullptr;
    const Shape& ids = pack.attributes.at(CUDNN_ATTR_VARIANT_PACK_UNIQUE_IDS);
    const auto position = std::ranges::find(ids, tensor.number(CUDNN_ATTR_TENSOR_UNIQUE_ID)) - ids.begin();
    const Index address = pack.attributes.at(CUDNN_ATTR_VARIANT_PACK_DATA_POINTERS).at(position);
    require(address % tensor.number(CUDNN_ATTR_TENSOR_BYTE_ALIGNMENT) == 0, "A tensor is not aligned as it says.");
    return std::bit_cast<void*>(address);
}

} // namespace layerbench::simulated

using namespace layerbench;
using namespace layerbench::simulated;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cudnnStatus_t cudnnBackendCreateDescriptor(cudnnBackendDescriptorType_t kind, cudnnBackendDescriptor_t* descriptor)
{
    const cudnnStatus_t status = realCreate(kind, descriptor);
    descriptors[reinterpret_cast<std::intptr_t>(*descriptor)] = {kind};
    return status == CUDNN_STATUS_SUCCESS && behaves("hopper") ? describeHopperTo(*descriptor, kind) : status;
}

cudnnStatus_t cudnnBackendDestroyDescriptor(cudnnBackendDescriptor_t descriptor)
{
    descriptors.erase(reinterpret_cast<std::intptr_t>(descriptor));
    return realDestroy(descriptor);
}

cudnnStatus_t cudnnBackendSetAttribute(cudnnBackendDescriptor_t descriptor, cudnnBackendAttributeName_t name,
                                       cudnnBackendAttributeType_t type, std::int64_t count, const void* values)
{
    const bool isWide = type == CUDNN_TYPE_INT64 || type == CUDNN_TYPE_VOID_PTR ||
                        type == CUDNN_TYPE_BACKEND_DESCRIPTOR || type == CUDNN_TYPE_HANDLE;
    const std::size_t width = isWide ? 8 : type == CUDNN_TYPE_BOOLEAN ? 1 : 4;
    Described& described = describedBy(descriptor);
    Shape& numbers = described.attributes[name] = Shape(count);
    for (std::int64_t i = 0; i < count; ++i)
        std::memcpy(&numbers[i], static_cast<const std::byte*>(values) + i * width, width);
    return isReal(described) && type != CUDNN_TYPE_HANDLE ? realSet(descriptor, name, type, count, values)
                                                          : CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnBackendFinalize(cudnnBackendDescriptor_t descriptor)
{
    const Described& described = describedBy(descriptor);
    if (described.kind == CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR && behaves("fussy"))
        return CUDNN_STATUS_INTERNAL_ERROR_COMPILATION_FAILED;
    counts().graphPlans += described.kind == CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR ? 1 : 0;
    const cudnnStatus_t status = isReal(described) ? realFinalize(descriptor) : CUDNN_STATUS_SUCCESS;
    // By then the plan's kernels are compiled, and only loading them needs a GPU.
    return status == CUDNN_STATUS_EXECUTION_FAILED_CUDA_DRIVER ? CUDNN_STATUS_SUCCESS : status;
}

cudnnStatus_t cudnnBackendGetAttribute(cudnnBackendDescriptor_t descriptor, cudnnBackendAttributeName_t name,
                                       cudnnBackendAttributeType_t type, std::int64_t most, std::int64_t* count,
                                       void* values)
{
    const Described& described = describedBy(descriptor);
    if (name == CUDNN_ATTR_ENGINEHEUR_RESULTS) {
        for (cudnnBackendDescriptor_t engine : std::span(static_cast<cudnnBackendDescriptor_t*>(values), most))
            describedBy(engine).attributes = described.attributes;
        if (isReal(described))
            return realGet(descriptor, name, type, most, count, values);
    } else {
        *static_cast<std::int64_t*>(values) = 64;
    }
    *count = 1;
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnBackendExecute(cudnnHandle_t handle, cudnnBackendDescriptor_t plan, cudnnBackendDescriptor_t pack)
{
    const Described& graph =
        describedBy(plan)[CUDNN_ATTR_EXECUTION_PLAN_ENGINE_CONFIG][CUDNN_ATTR_ENGINEHEUR_OPERATION_GRAPH];
    std::vector<const Described*> ops;
    for (const Index key : graph.attributes.at(CUDNN_ATTR_OPERATIONGRAPH_OPS))
        ops.push_back(&descriptors.at(key));
    return enqueue(handle, 0,
                   ops.size() == 1 ? workOfNorm(*ops[0], describedBy(pack)) : workOfArithmetic(ops, describedBy(pack)));
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
