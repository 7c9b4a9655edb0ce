#include "backends/onnxruntime/api/values.h"

#include "core/onnx/file/element_type.h"

namespace layerbench::ort {

ONNXTensorElementDataType sharedType(int type)
{
    constexpr int lastShared = 23;
    if (type > lastShared)
        throw unsupported("Inputs and outputs of 2 bits or of float8_e8m0 cannot be exchanged with the runtime.");
    return static_cast<ONNXTensorElementDataType>(type);
}

Ort::Value valueOf(const OnnxTensor& tensor)
{
    // The runtime's allocator aligns the data for its kernels.
    Ort::Value value = Ort::Value::CreateTensor(Ort::AllocatorWithDefaultOptions(), tensor.shape.data(),
                                                tensor.shape.size(), sharedType(tensor.type));
    for (std::size_t i = 0; i < tensor.strings.size(); ++i)
        value.FillStringTensorElement(tensor.strings[i].c_str(), i);
    if (!tensor.bytes.empty())
        std::ranges::copy(tensor.bytes, static_cast<std::byte*>(value.GetTensorMutableRawData()));
    return value;
}

std::vector<OnnxTensor> tensorsOf(const Ort::Value& value)
{
    std::vector<OnnxTensor> tensors;
    if (!value || !value.HasValue())
        return tensors;
    if (value.IsSparseTensor())
        throw unsupported("A sparse output cannot be read.");
    if (!value.IsTensor()) {
        const bool isMap = value.GetTypeInfo().GetONNXType() == ONNX_TYPE_MAP; // of its keys and its values
        for (int i = isMap ? 1 : 0; i < static_cast<int>(value.GetCount()); ++i) {
            std::ranges::move(tensorsOf(value.GetValue(i, Ort::AllocatorWithDefaultOptions())),
                              std::back_inserter(tensors));
        }
        return tensors;
    }
    const Ort::TensorTypeAndShapeInfo info = value.GetTensorTypeAndShapeInfo();
    OnnxTensor& tensor =
        tensors.emplace_back(OnnxTensor{onnxElementType(sharedType(info.GetElementType())).code, info.GetShape()});
    if (tensor.type == onnx::TensorProto::STRING) {
        for (std::size_t i = 0; i < info.GetElementCount(); ++i)
            tensor.strings.push_back(value.GetStringTensorElement(i));
    } else {
        void* data = nullptr; // the call for constant data is younger than version 1.16
        Ort::ThrowOnError(Ort::GetApi().GetTensorMutableData(value, &data));
        const auto* bytes = static_cast<const std::byte*>(data);
        tensor.bytes.assign(bytes, bytes + byteCountOf(value));
    }
    return tensors;
}

std::size_t byteCountOf(const Ort::Value& value)
{
    const Ort::TensorTypeAndShapeInfo info = value.GetTensorTypeAndShapeInfo();
    return onnxElementType(sharedType(info.GetElementType())).bytesOf(elementCount(info.GetShape()));
}

} // namespace layerbench::ort
