/// Where, as products with truth values, and the guard that exports put behind a masked softmax.
#pragma once

#include "core/onnx/reading/operators/call.h"

namespace layerbench::onnx_reading {

/// Of truth values.
View negated(Draft& draft, const View& view);

void readWhere(Call& call);

} // namespace layerbench::onnx_reading
