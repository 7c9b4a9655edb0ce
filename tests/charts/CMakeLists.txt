# Qt 6.4's moc cannot parse libstdc++'s <concepts>, so it is told that the header was already read.
list(APPEND CMAKE_AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)

layerbench_add_test(chart_logic LIBRARIES layerbench_charts)
layerbench_add_test(chart_drawing LIBRARIES layerbench_charts)
layerbench_add_test(chart_view LIBRARIES layerbench_charts)
