#include "backends/onnxruntime/rounding_noise.h"

#include "core/graph/seeded_data.h"
#include "core/onnx/file/model_parts.h"

#include <onnx/defs/attr_proto_util.h>

#include <cmath>
#include <set>

namespace layerbench::ort {
namespace {

// The relative size of the errors, as a root mean square.

/// About eight times what two orders of a long sum differ by, so that a tie which a contender breaks is broken here.
constexpr double singleNoise = 0x1p-18;

/// The op's operands and its result are each rounded by a fifth of a spacing, and so are the ops up to the next sum.
double halfNoise(DataType type)
{
    return type == DataType::F32 ? 0 : spacingOf(type) / 2;
}

/// Only these get errors. Plain arithmetic also works out sizes and masks, which are exact and must stay so.
bool sumsItsOperand(const std::string& op)
{
    static const std::set<std::string_view> ops{
        "Einsum", "LSTM", "GRU", "RNN", "ReduceMean", "ReduceL2", "LRN", "AveragePool", "GlobalAveragePool",
        "DFT",    "STFT"};
    const auto says = [&](std::string_view part) { return op.find(part) != std::string::npos; };
    return ops.contains(op) || says("Conv") || says("MatMul") || says("Gemm") || says("Attention") ||
           op.ends_with("Normalization");
}

bool quantisesItsOperand(const std::string& op)
{
    return op == "QuantizeLinear" || op.starts_with("DynamicQuantize") || op == "MatMulNBits";
}

std::optional<DataType> floatingTypeOf(int type)
{
    if (type == onnx::TensorProto::FLOAT)
        return DataType::F32;
    if (type == onnx::TensorProto::FLOAT16)
        return DataType::F16;
    return type == onnx::TensorProto::BFLOAT16 ? std::optional(DataType::Bf16) : std::nullopt;
}

class NoiseAdder
{
public:
    NoiseAdder(const OnnxValues& values, DataType judged, Index opset)
        : m_values(values), m_judged(judged), m_opset(opset)
    {
    }

    RoundingNoise noise;

    void addTo(onnx::GraphProto& graph)
    {
        graph.clear_value_info(); // the runtime's own inference may be of another version
        // The nodes stay where they are in memory, since the values point to them.
        std::vector<onnx::NodeProto*> nodes(graph.node_size());
        graph.mutable_node()->ExtractSubrange(0, graph.node_size(), nodes.data());
        for (onnx::NodeProto* node : nodes) {
            for (onnx::AttributeProto& attribute : *node->mutable_attribute()) {
                if (attribute.has_g())
                    addTo(*attribute.mutable_g());
            }
            disturbOperand(graph, *node);
            graph.mutable_node()->AddAllocated(node);
        }
    }

private:
    /// The runtime may fuse a product with its quantised weight, and then quantises the other factor too.
    bool mayBeQuantised(const onnx::NodeProto& node) const
    {
        const auto isDequantised = [&](int operand) {
            const onnx::NodeProto* maker = m_values.operand(node, operand).maker;
            return maker && maker->op_type() == "DequantizeLinear";
        };
        return quantisesItsOperand(node.op_type()) || (isDequantised(1) && !isDequantised(0));
    }

    void disturbOperand(onnx::GraphProto& graph, onnx::NodeProto& node)
    {
        int type = m_values.operand(node, 0).type;
        // Types are not inferred through the runtime's own ops, but a weight or a scale has that of the operand.
        if (type == onnx::TensorProto::UNDEFINED && !node.op_type().starts_with("QLinear") && node.op_type() != "QGemm")
            type = m_values.operand(node, 1).type;
        const std::optional<DataType> own = floatingTypeOf(type);
        const bool onlyWidensStored = node.op_type() == "Cast" && !m_values.operand(node, 0).maker;
        if (own && !onlyWidensStored && spacingOf(*own) > spacingOf(noise.fileType))
            noise.fileType = *own;
        if (!own || (!sumsItsOperand(node.op_type()) && !quantisesItsOperand(node.op_type())))
            return;
        const bool isQuantised = mayBeQuantised(node);
        noise.isAdded = true;
        noise.isStepped = noise.isStepped || isQuantised;
        const double size =
            std::max({isQuantised ? quantisedNoise : singleNoise, halfNoise(*own), halfNoise(m_judged)});
        const std::string single = cast(graph, node.input(0), type, onnx::TensorProto::FLOAT);
        const std::string disturbed = addNode(graph, "Mul", {single, randomFactors(graph, single, size)}).output(0);
        node.set_input(0, cast(graph, disturbed, onnx::TensorProto::FLOAT, type));
    }

    /// Around 1, in the shape of the value. No one op can draw them in every opset: Dropout draws only from 12 on, and
    /// the runtime has no kernels for the random ops of 22.
    std::string randomFactors(onnx::GraphProto& graph, const std::string& value, double size)
    {
        constexpr Index dropoutDraws = 12;
        const auto seed = static_cast<Index>(randomBits(0, m_added) >> 40);
        if (m_opset < dropoutDraws) {
            onnx::NodeProto& factors = addNode(graph, "RandomUniformLike", {value});
            *factors.add_attribute() = onnx::MakeAttribute("low", static_cast<float>(1 - std::sqrt(3) * size));
            *factors.add_attribute() = onnx::MakeAttribute("high", static_cast<float>(1 + std::sqrt(3) * size));
            *factors.add_attribute() = onnx::MakeAttribute("seed", static_cast<float>(seed));
            return factors.output(0);
        }
        const std::string trains = cast(graph, constant(graph, 1), onnx::TensorProto::FLOAT, onnx::TensorProto::BOOL);
        onnx::NodeProto& dropout = addNode(graph, "Dropout", {value, constant(graph, 0.5), trains});
        *dropout.add_attribute() = onnx::MakeAttribute("seed", seed);
        dropout.add_output(dropout.output(0) + " mask");
        return addNode(graph, "Where", {dropout.output(1), constant(graph, 1 + size), constant(graph, 1 - size)})
            .output(0);
    }

    std::string constant(onnx::GraphProto& graph, double value)
    {
        onnx::NodeProto& node = addNode(graph, "Constant", {});
        *node.add_attribute() = onnx::MakeAttribute("value_float", static_cast<float>(value));
        return node.output(0);
    }

    onnx::NodeProto& addNode(onnx::GraphProto& graph, const char* op, std::initializer_list<std::string> inputs)
    {
        onnx::NodeProto& node = *graph.add_node();
        node.set_op_type(op);
        for (const std::string& input : inputs)
            node.add_input(input);
        node.add_output(Message("layerbench noise %1").arg(m_added++));
        return node;
    }

    std::string cast(onnx::GraphProto& graph, const std::string& value, int from, int to)
    {
        if (from == to)
            return value;
        onnx::NodeProto& node = addNode(graph, "Cast", {value});
        *node.add_attribute() = onnx::MakeAttribute("to", to);
        return node.output(0);
    }

    const OnnxValues& m_values;
    DataType m_judged;
    Index m_opset;
    std::uint64_t m_added = 0;
};

} // namespace

RoundingNoise addRoundingNoise(onnx::ModelProto& model, const OnnxValues& values, DataType judged)
{
    NoiseAdder adder(values, judged, standardOpsetOf(model));
    adder.addTo(*model.mutable_graph());
    return adder.noise;
}

} // namespace layerbench::ort
