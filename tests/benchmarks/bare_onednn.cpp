/// Times one of oneDNN's primitives, named by its layer: MatMul, Conv2D or Unary.
#include "tests/benchmarks/bare_loop.h"

#include <oneapi/dnnl/dnnl.hpp>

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
    } else {
        return 2;
    }
}
