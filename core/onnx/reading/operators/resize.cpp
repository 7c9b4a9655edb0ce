/// Resize, where it takes each element from the place that our upsampling does.
#include "core/onnx/reading/operators/call.h"
#include "core/text/message.h"

#include <cmath>

namespace layerbench::onnx_reading {
namespace {

struct Sampling
{
    bool interpolates = false;
    std::string transformation;
    std::string rounding;
};

/// Where an output lies in the input. Nothing for a transformation that we do not know.
std::optional<double> coordinateOf(const std::string& transformation, double output, double size, double factor)
{
    if (transformation == "half_pixel" || transformation == "half_pixel_symmetric" ||
        transformation == "pytorch_half_pixel")
        return (output + 0.5) / factor - 0.5;
    if (transformation == "asymmetric")
        return output / factor;
    if (transformation == "tf_half_pixel_for_nn")
        return (output + 0.5) / factor;
    if (transformation == "align_corners")
        return output * (size - 1) / std::max(size * factor - 1, 1.0);
    return std::nullopt;
}

double nearestTo(double coordinate, const std::string& rounding)
{
    if (rounding == "floor")
        return std::floor(coordinate);
    if (rounding == "ceil")
        return std::ceil(coordinate);
    return rounding == "round_prefer_ceil" ? std::floor(coordinate + 0.5) : std::ceil(coordinate - 0.5);
}

bool samplesAsWeDo(const Sampling& sampling, Index size, Index factor)
{
    const auto within = [&](double coordinate) { return std::clamp<double>(coordinate, 0, size - 1); };
    for (Index output = 0; output < size * factor; ++output) {
        const std::optional<double> given = coordinateOf(sampling.transformation, output, size, factor);
        const Index repeated = output / factor;
        const double ours = sampling.interpolates ? *coordinateOf("half_pixel", output, size, factor) : repeated;
        if (!given || within(sampling.interpolates ? *given : nearestTo(*given, sampling.rounding)) != within(ours))
            return false;
    }
    return true;
}

/// Before opset 11 it has neither a region nor sizes.
Shape wholeFactorsOf(Call& call)
{
    const Shape& shape = call.shape();
    const Axes all = firstAxes(shape.size());
    const Shape axes = call.list("axes", {all.begin(), all.end()});
    const bool hasSizes = call.has(3) && elementCount(call.shape(3)) > 0;
    const onnx::AttributeProto* stored = call.attribute("scales");
    const std::vector<double> numbers = stored ? std::vector<double>(stored->floats().begin(), stored->floats().end())
                                        : hasSizes ? call.numbers(3, "sizes")
                                                   : call.numbers(call.opset() < 11 ? 1 : 2, "scales");
    Shape factors(shape.size(), 1);
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const std::size_t axis = call.axisOf(axes[i], shape.size());
        const double factor = numbers.at(i) / static_cast<double>(hasSizes ? shape[axis] : 1);
        call.refuseIf(factor < 1 || factor != std::round(factor), "by a factor that is not whole");
        factors[axis] = static_cast<Index>(factor);
    }
    return factors;
}

void readResize(Call& call)
{
    call.ignore({"cubic_coeff_a", "exclude_outside", "extrapolation_value"}); // of the modes that are refused
    const std::string mode = call.text("mode", "nearest");
    call.refuseIf(mode != "nearest" && mode != "linear", Message("in the mode '%1'").arg(mode));
    call.refuseIf(call.integer("antialias", 0) != 0, "with antialias");
    call.refuseIf(call.text("keep_aspect_ratio_policy", "stretch") != "stretch", "with keep_aspect_ratio_policy");
    const bool isOld = call.opset() < 11;
    const Sampling sampling{mode == "linear",
                            call.text("coordinate_transformation_mode", isOld ? "asymmetric" : "half_pixel"),
                            call.text("nearest_mode", isOld ? "floor" : "round_prefer_floor")};
    const View images = call.view();
    Shape factors = wholeFactorsOf(call);
    for (std::size_t axis = 0; axis < factors.size(); ++axis) {
        call.refuseIf(!samplesAsWeDo(sampling, call.shape()[axis], factors[axis]),
                      Message("in the mode '%1' with the coordinates '%2'").arg(mode, sampling.transformation));
    }
    call.refuseIf(factors.size() < 3 || factors.size() > 5 || factors[0] > 1 ||
                      std::min(factors[1], factors.back()) > 1,
                  "of other than one to three spatial axes");

    Draft& draft = call.draft();
    const std::size_t last = factors.size() - 1;
    const std::size_t channels = factors[1] == 1 ? 1 : last;
    factors.erase(factors.begin() + static_cast<std::ptrdiff_t>(channels));
    const ops::Upsample op{{factors.begin() + 1, factors.end()}, sampling.interpolates};
    const TensorId result = draft.add(op, {dense(draft, withAxisMoved(images, channels, last))});
    call.give(withAxisMoved(denseView(draft, result), last, channels));
}

} // namespace

Operators resizeOperators()
{
    return {{"Resize", readResize}, {"Upsample", readResize}};
}

} // namespace layerbench::onnx_reading
