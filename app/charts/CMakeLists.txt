layerbench_add_library(charts MOC
    PUBLIC layerbench_compare layerbench_history layerbench_jobs layerbench_report Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)
