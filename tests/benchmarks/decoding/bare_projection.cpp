/// An expert's loop over oneDNN's product of one token with 4096 x 8192 weights: `bare-projection f32|int8|int4
/// COPIES`. loop_worker.py says what it reads and prints.
#include "tests/benchmarks/bare_loop.h"

#include <oneapi/dnnl/dnnl.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>

namespace {

using namespace layerbench::testing;
using dnnl::memory;
using Format = memory::format_tag;
using Type = memory::data_type;

constexpr memory::dim depth = 4096;
constexpr memory::dim units = 8192;

memory filled(const memory::desc& layout, const dnnl::engine& engine)
{
    memory tensor(layout, engine);
    const std::span values(static_cast<float*>(tensor.get_data_handle()), layout.get_size() / sizeof(float));
    fillRandomly(values.first(std::min<std::size_t>(values.size(), 8192)));
    for (std::size_t i = 8192; i < values.size(); ++i)
        values[i] = values[i - 8191];
    return tensor;
}

dnnl::matmul::primitive_desc productOf(const dnnl::engine& engine, Type weights)
{
    dnnl::primitive_attr settings;
    if (weights == Type::s8) {
        settings.set_scales_mask(DNNL_ARG_SRC, 0);
        settings.set_scales_mask(DNNL_ARG_WEIGHTS, 2);
    } else if (weights == Type::s4) {
        settings.set_scales(DNNL_ARG_WEIGHTS, 3, {32, 1});
        settings.set_fpmath_mode(dnnl::fpmath_mode::strict, true);
    }
    return {engine,
            {{1, depth}, weights == Type::s8 ? Type::s8 : Type::f32, Format::ab},
            {{depth, units}, weights, Format::any},
            {{1, units}, Type::f32, Format::ab},
            settings};
}

template <typename Call>
void timeOnRequest(Call call)
{
    using namespace std::chrono;
    std::cout << '\n' << std::flush;
    for (std::size_t count = 0; std::cin >> count;) {
        std::vector<nanoseconds> times(count);
        for (const auto end = steady_clock::now() + 60ms; steady_clock::now() < end;)
            call();
        for (nanoseconds& time : times) {
            const auto start = steady_clock::now();
            call();
            time = steady_clock::now() - start;
        }
        for (const nanoseconds time : times)
            std::cout << time.count() << ' ';
        std::cout << '\n' << std::flush;
    }
}

} // namespace

int main(int count, char** arguments)
{
    if (count != 3)
        return 2;
    const std::string kind = arguments[1];
    const Type weights = kind == "int8" ? Type::s8 : kind == "int4" ? Type::s4 : Type::f32;
    const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
    const dnnl::matmul::primitive_desc description = productOf(engine, weights);
    const memory step = filled({{1}, Type::f32, Format::a}, engine);
    const memory input = filled(description.src_desc(), engine);
    const memory::desc scales({depth / 32 * units}, Type::f32, Format::a);
    std::vector<std::unordered_map<int, memory>> copies(std::stoul(arguments[2]));
    for (auto& copy : copies) {
        copy = {{DNNL_ARG_SRC, input},
                {DNNL_ARG_WEIGHTS, filled(description.weights_desc(), engine)},
                {DNNL_ARG_DST, filled(description.dst_desc(), engine)},
                {DNNL_ARG_ATTR_SCALES | DNNL_ARG_SRC, step},
                {DNNL_ARG_ATTR_SCALES | DNNL_ARG_WEIGHTS, filled(scales, engine)}};
    }
    std::vector<float> token(depth);
    fillRandomly(token);
    const dnnl::matmul product(description);
    dnnl::stream stream(engine);
    std::size_t turn = 0;
    timeOnRequest([&] {
        if (weights == Type::s8) {
            const auto [lowest, highest] = std::ranges::minmax(token);
            const float scale = *static_cast<float*>(step.get_data_handle()) = std::max(-lowest, highest) / 127;
            std::ranges::transform(token, static_cast<std::int8_t*>(input.get_data_handle()), [scale](float x) {
                return static_cast<std::int8_t>(x / scale + std::copysign(0.5F, x));
            });
        }
        product.execute(stream, copies[turn++ % copies.size()]);
        stream.wait();
    });
}
