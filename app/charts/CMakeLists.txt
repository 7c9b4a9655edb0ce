layerbench_add_library(charts MOC
    SOURCES
        bar_chart.cpp box_chart.cpp box_figures.cpp breakdown_chart.cpp
        categories.cpp category_axis.cpp cell_grid.cpp chart_data.cpp
        chart_export.cpp chart_frame.cpp chart_kinds.cpp chart_scene.cpp chart_view.cpp chart_view_input.cpp
        chart_wording.cpp clusters.cpp drawing.cpp entry_matches.cpp entry_values.cpp glyphs.cpp heat_map_chart.cpp
        legend.cpp line_chart.cpp plot.cpp ranked_samples.cpp roofline_chart.cpp sample_marks.cpp sample_strip.cpp
        samples_chart.cpp scatter_plot.cpp series_keys.cpp speed_up_chart.cpp stacks.cpp
        swarm_chart.cpp swarm_layout.cpp text_wrap.cpp theme.cpp ticks.cpp tooltip.cpp
        traces.cpp typesetter.cpp value_axis.cpp value_scale.cpp
    PUBLIC layerbench_compare layerbench_report Qt6::Widgets
    PRIVATE Qt6::Charts Qt6::Svg)
