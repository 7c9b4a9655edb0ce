/// Products with quantised weights: the int8 matmul where the processor has instructions for it, and else the matmul
/// that decompresses its weights.
#include "backends/onednn/arithmetic/steps.h"
#include "backends/onednn/program/kernels.h"

#include <limits>

namespace layerbench::onednn {
namespace {

/// Without them, oneDNN adds pairs of products in 16 bits, which overflow.
bool hasInt8Instructions()
{
    const auto has = [isa = static_cast<unsigned>(dnnl::get_effective_cpu_isa())](dnnl::cpu_isa wanted) {
        return (isa & static_cast<unsigned>(wanted)) == static_cast<unsigned>(wanted);
    };
    return has(dnnl::cpu_isa::avx512_core_vnni) || has(dnnl::cpu_isa::avx2_vnni);
}

class QuantizedSteps
{
public:
    QuantizedSteps(Program& program, const Quantization& quantization, const KernelTensors& tensors)
        : m_program(program), m_quantization(quantization), m_changes(changesOf(tensors, 1))
    {
        const Shape kernel{tensors.inputs[0]->shape().back(), tensors.output->shape().back()};
        const Index rows = tensors.output->size() / kernel[1];
        m_input = denseView(tensors.inputs[0], {rows, kernel[0]});
        m_bias = denseView(optionalAt(tensors.inputs, 2), {1, kernel[1]});
        m_output = denseView(tensors.output, {rows, kernel[1]});
        const HostBuffer& words = hostBuffer(*tensors.inputs[1]);
        if (quantization.bits == 4 && kernel[1] % 2 != 0)
            throw unsupported("oneDNN packs two neighbouring outputs into a byte, so their number must be even.");
        m_codes = {denseLayout(kernel, quantization.bits == 8 ? Precision::s8 : Precision::s4), &words};
        const std::span scales(words.data() + quantization.codeBytes(kernel) / 4, quantization.scaleBytes(kernel) / 4);
        m_scales = program.constant(program.dense({std::ssize(scales)}), {scales.begin(), scales.end()});
    }

    /// Each row of the input gets a scale of its own. Tells whether oneDNN has a fast kernel for this.
    bool addInt8Product()
    {
        const View codes = m_program.allocate(denseLayout(m_input.shape(), Precision::s8));
        // oneDNN's fast kernels take only one scale for a whole input. For a single token, that saves two passes.
        const bool isOneRow = m_input.shape()[0] == 1;
        dnnl::primitive_attr settings = scaled();
        if (isOneRow)
            settings.set_scales_mask(DNNL_ARG_SRC, 0);
        const dnnl::matmul::primitive_desc product = describe(codes, isOneRow ? m_bias : View(), settings);
        if (gradeOf(product) != Grade::Specialized)
            return false;
        const View scratch = m_program.allocate(m_input.shape());
        const View steps = addRowScales(scratch);
        if (isOneRow) {
            dnnl::primitive_attr dividing = attributes();
            dividing.set_scales_mask(DNNL_ARG_DST, 0);
            const dnnl::engine& engine = m_program.engine();
            m_program.add(
                dnnl::reorder::primitive_desc(engine, m_input.layout, engine, codes.layout, dividing),
                {{DNNL_ARG_SRC, m_input}, {DNNL_ARG_DST, codes}, {DNNL_ARG_ATTR_SCALES | DNNL_ARG_DST, steps}});
            add(product, codes, m_bias, steps);
        } else {
            addBinary(m_program, BinaryFunction::Divide, m_input, steps, scratch);
            m_program.addCopy(scratch, codes);
            add(product, codes, {});
            addBinary(m_program, BinaryFunction::Multiply, m_output, steps, m_output);
            if (m_bias)
                addBinary(m_program, BinaryFunction::Add, m_output, m_bias, m_output);
        }
        m_program.markComposed();
        m_program.setQuantizedMath(QuantizedMath::Int8Activations);
        return true;
    }

    void addDecompressingProduct()
    {
        dnnl::primitive_attr settings = scaled();
        settings.set_fpmath_mode(dnnl::fpmath_mode::strict, true);
        const dnnl::matmul::primitive_desc product = describe(m_input, m_bias, settings);
        if (!product)
            throw unsupported("This build of oneDNN cannot decompress such weights on this processor.");
        add(product, m_input, m_bias);
        m_program.setQuantizedMath(QuantizedMath::Dequantized);
    }

private:
    /// Each row's largest magnitude, over the largest code.
    View addRowScales(const View& scratch)
    {
        View steps = m_program.allocate(Shape{m_input.shape()[0], 1});
        addUnary(m_program, UnaryFunction::Abs, m_input, scratch);
        Epilogue toStep;
        toStep.apply(dnnl::algorithm::eltwise_linear, 1.0F / 127, std::numeric_limits<float>::min());
        m_program.add(dnnl::reduction::primitive_desc(m_program.engine(), dnnl::algorithm::reduction_max,
                                                      scratch.layout, steps.layout, 0, 0, toStep.attributesFor(steps)),
                      {{DNNL_ARG_SRC, scratch}, {DNNL_ARG_DST, steps}});
        return steps;
    }

    dnnl::primitive_attr scaled() const
    {
        constexpr int byRow = 1;
        constexpr int byColumn = 2;
        dnnl::primitive_attr settings = attributes();
        if (m_quantization.bits == 8)
            settings.set_scales_mask(DNNL_ARG_WEIGHTS, byColumn);
        else
            settings.set_scales(DNNL_ARG_WEIGHTS, byRow | byColumn, {m_quantization.groupSize, 1});
        return settings;
    }

    dnnl::matmul::primitive_desc describe(const View& left, const View& bias,
                                          const dnnl::primitive_attr& settings) const
    {
        const Layout weights = m_changes == Changes::Never ? m_codes.any() : m_codes.layout;
        return {m_program.engine(), left.layout, weights, bias.layout, m_output.layout, settings, mayBeMissing};
    }

    void add(const dnnl::matmul::primitive_desc& product, const View& left, const View& bias, const View& step = {})
    {
        m_program.add(product,
                      {{DNNL_ARG_SRC, left},
                       {DNNL_ARG_ATTR_SCALES | DNNL_ARG_SRC, step},
                       {DNNL_ARG_WEIGHTS, m_program.convertedWeights(m_codes, product.weights_desc(), m_changes)},
                       {DNNL_ARG_ATTR_SCALES | DNNL_ARG_WEIGHTS, m_scales},
                       {DNNL_ARG_BIAS, bias},
                       {DNNL_ARG_DST, m_output}});
    }

    Program& m_program;
    Quantization m_quantization;
    Changes m_changes;
    View m_input;
    View m_codes;
    View m_scales;
    View m_bias;
    View m_output;
};

} // namespace

void plan(Program& program, const ops::QuantizedLinear& op, const KernelTensors& tensors)
{
    program.requireSinglePrecision();
    QuantizedSteps steps(program, op.quantization, tensors);
    // The int8 matmul gains only with packed weights, and a single feature has nothing to reduce.
    const bool suitsInt8 = op.quantization.bits == 8 && tensors.isConstant(1) && tensors.inputs[0]->shape().back() > 1;
    if (!suitsInt8 || !hasInt8Instructions() || !steps.addInt8Product())
        steps.addDecompressingProduct();
}

} // namespace layerbench::onednn
