/// Graphs of products, element-wise functions, reductions and reshapes, op by op. Each result is rounded to its type.
#include "tests/backends/simulated_gpu/cudnn_graph.h"

#include <algorithm>

namespace layerbench::simulated {
namespace {

struct Value
{
    Shape shape;
    Numbers numbers;
};

/// Where an element of `large` belongs in `small`, each of whose positions stands for some neighbours.
Index positionIn(const Shape& small, const Shape& large, Index position)
{
    Index found = 0;
    Index stride = 1;
    for (std::size_t axis = large.size(); axis-- > 0; position /= large[axis]) {
        require(large[axis] % small.at(axis) == 0, "The shapes of an op do not fit.");
        found += position % large[axis] / (large[axis] / small[axis]) * stride;
        stride *= small[axis];
    }
    return found;
}

double functionValue(Index mode, double x, double b, double t)
{
    switch (mode) {
    case CUDNN_POINTWISE_IDENTITY:
        return x;
    case CUDNN_POINTWISE_ADD:
        return x + b;
    case CUDNN_POINTWISE_SUB:
        return x - b;
    case CUDNN_POINTWISE_MUL:
        return x * b;
    case CUDNN_POINTWISE_DIV:
        return x / b;
    case CUDNN_POINTWISE_EXP:
        return std::exp(x);
    case CUDNN_POINTWISE_LOG:
        return std::log(x);
    case CUDNN_POINTWISE_CMP_GE:
        return x >= b ? 1 : 0;
    case CUDNN_POINTWISE_BINARY_SELECT:
        return t != 0 ? x : b;
    default:
        throw std::runtime_error("This function is not simulated.");
    }
}

class Interpreter
{
public:
    explicit Interpreter(const Described& pack) : m_pack(pack) {}

    void run(const Described& op)
    {
        if (op.kind == CUDNN_BACKEND_OPERATION_MATMUL_DESCRIPTOR)
            multiply(op);
        else if (op.kind == CUDNN_BACKEND_OPERATION_REDUCTION_DESCRIPTOR)
            reduce(op);
        else if (op.kind == CUDNN_BACKEND_OPERATION_RESHAPE_DESCRIPTOR)
            reshape(op);
#if CUDNN_VERSION >= 91400
        else if (op.kind == CUDNN_BACKEND_OPERATION_BLOCK_SCALE_DEQUANTIZE_DESCRIPTOR)
            dequantize(op);
#endif
        else
            apply(op);
    }

private:
    Value read(const Described& tensor) const
    {
        const Elements elements = elementsOf(tensor);
        const void* memory = addressOf(tensor, m_pack);
        if (tensor.number(CUDNN_ATTR_TENSOR_IS_BY_VALUE))
            return {elements.shape, {factorAt(memory)}};
        return {elements.shape, memory ? elements.read(memory) : m_transients.at(&tensor)};
    }

    void write(const Described& tensor, const std::function<double(const Shape& shape, Index position)>& elementAt)
    {
        const Elements elements = elementsOf(tensor);
        Numbers numbers(elementCount(elements.shape));
        for (Index position = 0; position < std::ssize(numbers); ++position)
            numbers[position] = roundedTo(elements.type, static_cast<float>(elementAt(elements.shape, position)));
        if (void* memory = addressOf(tensor, m_pack))
            elements.write(memory, numbers);
        else
            m_transients[&tensor] = std::move(numbers);
    }

    void multiply(const Described& op)
    {
        const Value a = read(op[CUDNN_ATTR_OPERATION_MATMUL_ADESC]);
        const Value b = read(op[CUDNN_ATTR_OPERATION_MATMUL_BDESC]);
        const auto batchOf = [](const Shape& shape) { return Shape(shape.begin(), shape.end() - 2); };
        const Index depth = a.shape.back();
        require(depth == b.shape[b.shape.size() - 2], "The factors of a product do not fit.");
        write(op[CUDNN_ATTR_OPERATION_MATMUL_CDESC], [&](const Shape& shape, Index position) {
            const Index columns = shape.back();
            const Index row = position / columns;
            const Index matrix = positionIn(batchOf(b.shape), batchOf(shape), row / shape[shape.size() - 2]);
            double sum = 0;
            for (Index i = 0; i < depth; ++i)
                sum +=
                    a.numbers.at(row * depth + i) * b.numbers.at((matrix * depth + i) * columns + position % columns);
            return sum;
        });
    }

    void reduce(const Described& op)
    {
        const Value x = read(op[CUDNN_ATTR_OPERATION_REDUCTION_XDESC]);
        const Described& y = op[CUDNN_ATTR_OPERATION_REDUCTION_YDESC];
        const Shape shape = elementsOf(y).shape;
        const bool isSum =
            op[CUDNN_ATTR_OPERATION_REDUCTION_DESC].number(CUDNN_ATTR_REDUCTION_OPERATOR) == CUDNN_REDUCE_TENSOR_ADD;
        Numbers totals(elementCount(shape), isSum ? 0 : -HUGE_VAL);
        for (Index position = 0; position < std::ssize(x.numbers); ++position) {
            double& total = totals[positionIn(shape, x.shape, position)];
            total = isSum ? total + x.numbers[position] : std::max(total, x.numbers[position]);
        }
        write(y, [&](const Shape& /*shape*/, Index position) { return totals[position]; });
    }

    void reshape(const Described& op)
    {
        const Value x = read(op[CUDNN_ATTR_OPERATION_RESHAPE_XDESC]);
        const Shape from = elementsOf(op[CUDNN_ATTR_OPERATION_RESHAPE_XDESC]).strides;
        const Shape to = elementsOf(op[CUDNN_ATTR_OPERATION_RESHAPE_YDESC]).strides;
        Numbers memory(x.numbers.size());
        for (Index position = 0; position < std::ssize(memory); ++position)
            memory.at(stridedOffset(position, x.shape, from)) = x.numbers[position];
        write(op[CUDNN_ATTR_OPERATION_RESHAPE_YDESC],
              [&](const Shape& shape, Index position) { return memory.at(stridedOffset(position, shape, to)); });
    }

#if CUDNN_VERSION >= 91400
    void dequantize(const Described& op)
    {
        const Described& codes = op[CUDNN_ATTR_OPERATION_BLOCK_SCALE_DEQUANTIZE_XDESC];
        const Value scales = read(op[CUDNN_ATTR_OPERATION_BLOCK_SCALE_DEQUANTIZE_SCALE_DESC]);
        const auto* bytes = static_cast<const std::uint8_t*>(addressOf(codes, m_pack));
        require(codes.number(CUDNN_ATTR_TENSOR_DATA_TYPE) == CUDNN_DATA_INT4, "Only int4 is simulated.");
        requireAllocated(bytes, elementCount(codes.attributes.at(CUDNN_ATTR_TENSOR_DIMENSIONS)) / 2);
        write(op[CUDNN_ATTR_OPERATION_BLOCK_SCALE_DEQUANTIZE_YDESC], [&](const Shape& shape, Index position) {
            const Index offset = stridedOffset(position, shape, codes.attributes.at(CUDNN_ATTR_TENSOR_STRIDES));
            const int nibble = bytes[offset / 2] >> (offset % 2 * 4) & 15;
            return (nibble < 8 ? nibble : nibble - 16) * scales.numbers[positionIn(scales.shape, shape, position)];
        });
    }
#endif

    void apply(const Described& op)
    {
        const Described& function = op[CUDNN_ATTR_OPERATION_POINTWISE_PW_DESCRIPTOR];
        const Index mode = function.number(CUDNN_ATTR_POINTWISE_MODE);
        const auto operand = [&](cudnnBackendAttributeName_t name) {
            return op.has(name) ? read(op[name]) : Value{{1, 1, 1, 1}, {0}};
        };
        const Value x = operand(CUDNN_ATTR_OPERATION_POINTWISE_XDESC);
        const Value b = operand(CUDNN_ATTR_OPERATION_POINTWISE_BDESC);
        const Value t = operand(CUDNN_ATTR_OPERATION_POINTWISE_TDESC);
        write(op[CUDNN_ATTR_OPERATION_POINTWISE_YDESC], [&](const Shape& shape, Index position) {
            if (mode == CUDNN_POINTWISE_GEN_INDEX) {
                const Index axis = function.number(CUDNN_ATTR_POINTWISE_AXIS);
                const Index coordinate = position / elementCount(std::span(shape).subspan(axis + 1)) % shape[axis];
                return static_cast<double>(coordinate);
            }
            const auto at = [&](const Value& value) { return value.numbers[positionIn(value.shape, shape, position)]; };
            return functionValue(mode, at(x), at(b), at(t));
        });
    }

    const Described& m_pack;
    std::map<const Described*, Numbers> m_transients;
};

} // namespace

std::function<void()> workOfArithmetic(std::vector<const Described*> ops, const Described& pack)
{
    return [ops = std::move(ops), &pack] {
        Interpreter interpreter(pack);
        for (const Described* op : ops)
            interpreter.run(*op);
    };
}

} // namespace layerbench::simulated
