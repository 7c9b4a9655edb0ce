/// Casts, comparisons and logic, as exact arithmetic on whole numbers. It is what exports make their masks with.
#include "core/onnx/file/element_type.h"
#include "core/onnx/reading/draft/arithmetic.h"
#include "core/onnx/reading/operators/call.h"
#include "core/onnx/reading/operators/selection.h"

#include <cmath>

namespace layerbench::onnx_reading {
namespace {

View wholeNumbersOf(const Call& call, int input)
{
    const View view = call.anyView(input);
    call.refuseIf(!holdsWholeNumbers(call.value(input)), "on numbers that may not be whole");
    return withoutRepeats(call.draft(), view);
}

/// Of whole numbers, 1 for those above zero.
View isPositive(Draft& draft, const View& view)
{
    return mapped(draft, ops::Rectifier{.ceiling = 1}, view);
}

View isNonzero(Draft& draft, const View& view)
{
    return isPositive(draft, mapped(draft, UnaryFunction::Abs, view));
}

void castTo(Call& call, int type)
{
    using Types = onnx::TensorProto;
    call.ignore({"saturate", "round_mode"}); // of the 8-bit floats
    const View view = call.anyView();
    const ElementType from = call.value().type;
    const bool keepsNumbers =
        type == from || type == Types::FLOAT ||
        (call.value().isWhole && from != Types::FLOAT && (type == Types::INT64 || type == Types::INT32));
    if (keepsNumbers) {
        Value value = call.value();
        value.type = static_cast<ElementType>(type);
        call.give(value);
        return;
    }
    call.refuseIf(type != Types::BOOL || !call.value().isWhole,
                  Message("from %1 to %2").arg(onnxElementType(from).name, onnxElementType(type).name));
    call.giveWhole(isNonzero(call.draft(), view), Types::BOOL);
}

/// `first` is the input that the other is subtracted from.
Operators::mapped_type comparison(View (*test)(Draft&, const View&), int first, bool negates)
{
    return [=](Call& call) {
        Draft& draft = call.draft();
        const View holds = test(draft, combined(draft, BinaryFunction::Subtract, wholeNumbersOf(call, first),
                                                wholeNumbersOf(call, 1 - first)));
        call.giveWhole(negates ? negated(draft, holds) : holds, onnx::TensorProto::BOOL);
    };
}

Operators::mapped_type connective(BinaryFunction function)
{
    return [=](Call& call) {
        call.giveWhole(combined(call.draft(), function, wholeNumbersOf(call, 0), wholeNumbersOf(call, 1)),
                       onnx::TensorProto::BOOL);
    };
}

void readIsNan(Call& call)
{
    call.give(Value{.type = onnx::TensorProto::BOOL, .shape = call.shape(), .view = call.view(), .isNanTest = true});
}

} // namespace

Operators logicOperators()
{
    return {
        {"And", connective(BinaryFunction::Multiply)},
        {"Cast", [](Call& call) { castTo(call, static_cast<int>(call.integer("to", 0))); }},
        {"CastLike", [](Call& call) { castTo(call, call.value(1).type); }},
        {"Equal", comparison(isNonzero, 0, true)},
        {"Greater", comparison(isPositive, 0, false)},
        {"GreaterOrEqual", comparison(isPositive, 1, true)},
        {"IsNaN", readIsNan},
        {"Less", comparison(isPositive, 1, false)},
        {"LessOrEqual", comparison(isPositive, 0, true)},
        {"Not", [](Call& call) { call.giveWhole(negated(call.draft(), call.anyView()), onnx::TensorProto::BOOL); }},
        {"Or", connective(BinaryFunction::Maximum)},
        {"Where", readWhere},
        {"Xor", comparison(isNonzero, 0, false)},
    };
}

} // namespace layerbench::onnx_reading
