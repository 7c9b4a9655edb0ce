layerbench_add_library(stats SOURCES comparison.cpp drift.cpp linear_belief.cpp steadiness.cpp student_t.cpp summary.cpp
    PUBLIC layerbench_text)
