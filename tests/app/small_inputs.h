/// The least that a user's files may hold.
#pragma once

namespace layerbench::testing {

inline constexpr auto smallSuite =
    R"({"format": "layerbench-suite", "version": 1, "name": "mine", "cases": ["Softmax@2x3"]})";

inline constexpr auto smallModel =
    R"({"module": "keras", "class_name": "Sequential", "config": {"name": "net", "layers": [
    {"module": "keras.layers", "class_name": "InputLayer", "config": {"name": "in", "batch_shape": [null, 4]}},
    {"module": "keras.layers", "class_name": "Dense", "config": {"name": "dense", "units": 2}}]}})";

} // namespace layerbench::testing
