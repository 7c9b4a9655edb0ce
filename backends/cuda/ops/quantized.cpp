/// Products with quantised weights: cuBLASLt's product of 8-bit integers, and cuDNN's that dequantises int4 as it goes.
#include "backends/cuda/cudnn/descriptors.h"
#include "backends/cuda/cudnn/graph_arithmetic.h"
#include "backends/cuda/driver/description.h"
#include "backends/cuda/program/ops.h"

#include <cstring>
#include <limits>

namespace layerbench::cuda {
namespace {

/// The tensor cores take only rows that start on 16 bytes, so those of int8 are filled up with zeros.
Index padded(Index size)
{
    return (size + widestAccessBytes - 1) / widestAccessBytes * widestAccessBytes;
}

/// Goes through [rows, columns] in strips, so that both a matrix and its transpose stay in the processor's cache.
template <typename Work>
void forEachInStrips(Index rows, Index columns, Work work)
{
    constexpr Index rowsAtOnce = 64;
    for (Index first = 0; first < rows; first += rowsAtOnce) {
        for (Index column = 0; column < columns; ++column) {
            for (Index row = first; row < std::min(first + rowsAtOnce, rows); ++row)
                work(row, column);
        }
    }
}

class QuantizedSteps
{
public:
    QuantizedSteps(Program& program, const Quantization& quantization, const KernelTensors& tensors)
        : m_program(program),
          m_quantization(quantization),
          m_packed(viewOf(tensors.inputs[1])),
          m_depth(tensors.inputs[0]->shape().back()),
          m_columns(tensors.output->shape().back()),
          m_rows(tensors.output->size() / m_columns),
          m_input(viewOf(tensors.inputs[0]).reshaped({1, m_rows, m_depth})),
          m_bias(viewAt(tensors.inputs, 2)),
          m_output(viewOf(tensors.output).reshaped({1, m_rows, m_columns}))
    {
    }

    /// Each row of the input gets a scale of its own.
    void addInt8Product()
    {
        const Index largestCode = m_quantization.largestCode();
        if (m_depth * largestCode * largestCode > std::numeric_limits<std::int32_t>::max())
            throw unsupported("cuBLASLt's sums of so many int8 products could overflow.");
        const Index depth = padded(m_depth);
        const Index columns = padded(m_columns);
        const Weights weights = weightsByOutput(depth, columns);
        auto* codes = static_cast<std::int8_t*>(m_program.allocateBytes(m_rows * depth));
        float* steps = m_program.allocateSingles({m_rows}).singles();
        const Array sums = m_program.allocate({m_rows, columns}, DataType::I32).array;

        m_program.add(RowRounding{m_rows, m_depth, depth, m_input.array, codes, steps});
        addProduct(
            m_program,
            rowMajorProduct({m_rows, depth, columns}, {Buffer::Left, depth}, {Buffer::Right, depth, true},
                            {Buffer::Output, columns}),
            {{Buffer::Left, {codes, DataType::I32}}, {Buffer::Right, weights.codes.array}, {Buffer::Output, sums}});
        m_program.add(Rescaling{
            m_rows, static_cast<int>(m_columns), columns, widthFor({m_bias.array, m_output.array}, {m_columns}),
            static_cast<const std::int32_t*>(sums.data), steps, weights.scales.array, m_bias.array, m_output.array});
        m_program.setQuantizedMath(QuantizedMath::Int8Activations);
    }

    void addInt4Product()
    {
        if (cudnnGetVersion() < 91400 || generationOf(m_program.context().device()) < 8)
            throw unsupported("cuDNN's product with int4 weights needs cuDNN 9.14 and compute capability 8.");
        const Weights weights = weightsByOutput(m_depth, m_columns);
        // The tiles of a product are not square, so it matters on which side a few tokens stand.
        m_program.addFastest({[&] { addDequantizing(weights, false); }, [&] { addDequantizing(weights, true); }});
        if (m_bias)
            addMap(m_program, Formula{m_output}.combine(BinaryFunction::Add, m_bias), m_output);
        m_program.setQuantizedMath(isSingle() ? QuantizedMath::Bf16Activations : QuantizedMath::Dequantized);
    }

private:
    /// [1, outputs, inputs or their groups]. The codes are held in words.
    struct Weights
    {
        View codes;
        View scales;
    };

    bool isSingle() const { return m_input.array.type == DataType::F32; }

    /// That is how a quantised checkpoint holds them, so no mode is charged for the transposing.
    Weights weightsByOutput(Index paddedDepth, Index paddedColumns) const
    {
        std::vector<std::uint8_t> given(m_packed.byteSize());
        m_program.context().download(m_packed.array.data, std::as_writable_bytes(std::span(given)));

        const Index bits = m_quantization.bits;
        std::vector<std::uint8_t> codes(paddedColumns * paddedDepth * bits / 8);
        forEachInStrips(m_depth, m_columns, [&](Index row, Index column) {
            const Index from = (row * m_columns + column) * bits;
            const Index to = (column * paddedDepth + row) * bits;
            codes[to / 8] |= (given[from / 8] >> from % 8 & ((1 << bits) - 1)) << to % 8;
        });

        const Index groups = m_depth / m_quantization.rowsPerScale(m_depth);
        const std::uint8_t* givenScales = &given[m_quantization.codeBytes({m_depth, m_columns})];
        std::vector<float> scales(m_columns * groups);
        forEachInStrips(groups, m_columns, [&](Index group, Index column) {
            std::memcpy(&scales[column * groups + group], givenScales + (group * m_columns + column) * sizeof(float),
                        sizeof(float));
        });
        return {{{m_program.uploaded(codes), DataType::I32}, {1, paddedColumns, paddedDepth}},
                {{m_program.uploaded(scales)}, {1, m_columns, groups}}};
    }

    /// Its tensor cores need factors of a half type.
    void addDequantizing(const Weights& weights, bool areWeightsLeft) const
    {
        const auto transposedIf = [](bool is, const View& matrix) {
            return is ? matrix.withAxesSwapped(1, 2) : matrix;
        };
        const cudnnDataType_t half = isSingle() ? CUDNN_DATA_BFLOAT16 : cudnnTypeOf(m_input.array.type);
        GraphArithmetic graph(m_program);
        const GraphTensor kernel = graph.dequantized(transposedIf(!areWeightsLeft, weights.codes),
                                                     transposedIf(!areWeightsLeft, weights.scales), half);
        const View input = transposedIf(areWeightsLeft, m_input);
        GraphTensor x = graph.stored(input);
        if (isSingle())
            x = graph.apply(CUDNN_POINTWISE_IDENTITY, {x}, graph.transient(input, half));
        graph.product(areWeightsLeft ? kernel : x, areWeightsLeft ? x : kernel,
                      graph.stored(transposedIf(areWeightsLeft, m_output)));
        graph.add(areWeightsLeft ? "cuDNN matmul with int4 on the left" : "cuDNN matmul with int4 on the right");
    }

    Program& m_program;
    Quantization m_quantization;
    View m_packed;
    Index m_depth;
    Index m_columns;
    Index m_rows;
    View m_input;
    View m_bias;
    View m_output;
};

} // namespace

void plan(Program& program, const ops::QuantizedLinear& op, const KernelTensors& tensors)
{
    QuantizedSteps steps(program, op.quantization, tensors);
    if (op.quantization.bits == 8)
        steps.addInt8Product();
    else
        steps.addInt4Product();
    program.setPacked(*tensors.inputs[1]);
}

} // namespace layerbench::cuda
