/// Times one of oneDNN's primitives, named by its layer: MatMul, Conv2D or Unary. For f32, int8 or int4,
/// it times a language model's projection with such weights.
#include "tests/benchmarks/bare_loop.h"

#include <oneapi/dnnl/dnnl.hpp>

#include <algorithm>
#include <cmath>

namespace {

using namespace layerbench::testing;
using dnnl::memory;
using Format = memory::format_tag;

memory::desc floats(const memory::dims& sizes, Format format)
{
    return {sizes, memory::data_type::f32, format};
}

void time(const dnnl::primitive_desc& description, std::initializer_list<int> roles)
{
    std::unordered_map<int, memory> arguments;
    for (const int role : roles) {
        const memory::desc layout = description.query_md(dnnl::query::exec_arg_md, role);
        const memory& tensor = arguments[role] = memory(layout, description.get_engine());
        fillRandomly({static_cast<float*>(tensor.get_data_handle()), layout.get_size() / sizeof(float)});
    }
    const dnnl::primitive primitive(description);
    dnnl::stream stream(description.get_engine());
    printTimes([&] {
        primitive.execute(stream, arguments);
        stream.wait();
    });
}

memory filled(const memory::desc& layout, const dnnl::engine& engine)
{
    memory tensor(layout, engine);
    const std::span values(static_cast<float*>(tensor.get_data_handle()), layout.get_size() / sizeof(float));
    fillRandomly(values.first(std::min<std::size_t>(values.size(), 8192)));
    for (std::size_t i = 8192; i < values.size(); ++i)
        values[i] = values[i - 8191];
    return tensor;
}

/// One token through 4096 x 8192 weights, of which there are so many copies that they come from memory.
void timeProjection(const dnnl::engine& engine, const std::string& type, std::size_t copies)
{
    using Type = memory::data_type;
    constexpr memory::dim depth = 4096;
    constexpr memory::dim units = 8192;
    const bool isInt8 = type == "int8";
    dnnl::primitive_attr settings;
    if (isInt8) {
        settings.set_scales_mask(DNNL_ARG_SRC, 0);
        settings.set_scales_mask(DNNL_ARG_WEIGHTS, 2);
    } else if (type == "int4") {
        settings.set_scales(DNNL_ARG_WEIGHTS, 3, {32, 1});
        settings.set_fpmath_mode(dnnl::fpmath_mode::strict, true);
    }
    const memory::desc weights({depth, units}, isInt8 ? Type::s8 : type == "int4" ? Type::s4 : Type::f32, Format::any);
    const dnnl::matmul::primitive_desc description(engine, {{1, depth}, isInt8 ? Type::s8 : Type::f32, Format::ab},
                                                   weights, floats({1, units}, Format::ab), settings);
    const memory step = filled(floats({1}, Format::a), engine);
    const memory input = filled(description.src_desc(), engine);
    std::vector<std::unordered_map<int, memory>> all(copies);
    for (auto& arguments : all) {
        arguments = {
            {DNNL_ARG_SRC, input},
            {DNNL_ARG_WEIGHTS, filled(description.weights_desc(), engine)},
            {DNNL_ARG_DST, filled(description.dst_desc(), engine)},
            {DNNL_ARG_ATTR_SCALES | DNNL_ARG_SRC, step},
            {DNNL_ARG_ATTR_SCALES | DNNL_ARG_WEIGHTS, filled(floats({depth / 32 * units}, Format::a), engine)}};
    }
    std::vector<float> token(depth);
    fillRandomly(token);
    const dnnl::matmul product(description);
    dnnl::stream stream(engine);
    std::size_t turn = 0;
    printTimes([&] {
        if (isInt8) {
            const auto [lowest, highest] = std::ranges::minmax(token);
            const float scale = *static_cast<float*>(step.get_data_handle()) = std::max(-lowest, highest) / 127;
            std::ranges::transform(token, static_cast<std::int8_t*>(input.get_data_handle()), [scale](float x) {
                return static_cast<std::int8_t>(x / scale + std::copysign(0.5F, x));
            });
        }
        product.execute(stream, all[turn++ % copies]);
        stream.wait();
    });
}

} // namespace

int main(int count, char** arguments)
{
    const std::string layer = count > 1 ? arguments[1] : "";
    const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
    constexpr auto inference = dnnl::prop_kind::forward_inference;
    if (layer == "MatMul") {
        const memory::desc matrix = floats({1024, 1024}, Format::ab);
        time(dnnl::matmul::primitive_desc(engine, matrix, matrix, matrix),
             {DNNL_ARG_SRC, DNNL_ARG_WEIGHTS, DNNL_ARG_DST});
    } else if (layer == "Conv2D") {
        const memory::desc images = floats({8, 64, 56, 56}, Format::nhwc);
        time(dnnl::convolution_forward::primitive_desc(engine, inference, dnnl::algorithm::convolution_direct, images,
                                                       floats({64, 64, 3, 3}, Format::any), floats({64}, Format::a),
                                                       images, {1, 1}, {1, 1}, {1, 1}),
             {DNNL_ARG_SRC, DNNL_ARG_WEIGHTS, DNNL_ARG_BIAS, DNNL_ARG_DST});
    } else if (layer == "Unary") {
        const memory::desc tensor = floats({32, 512, 1024}, Format::abc);
        time(dnnl::eltwise_forward::primitive_desc(engine, inference, dnnl::algorithm::eltwise_relu, tensor, tensor,
                                                   0.0F),
             {DNNL_ARG_SRC, DNNL_ARG_DST});
    } else if (const std::size_t colon = layer.find(':'); colon != std::string::npos) { // TYPE:COPIES
        timeProjection(engine, layer.substr(0, colon), std::stoul(layer.substr(colon + 1)));
    } else {
        return 2;
    }
}
