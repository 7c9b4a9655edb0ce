layerbench_add_library(window MOC
    SOURCES
        actions.cpp case_dialog.cpp chart_controls.cpp check_group.cpp details_panel.cpp file_commands.cpp filter_bar.cpp
        help.cpp layer_picker.cpp main_window.cpp notice.cpp preferences_dialog.cpp results_page.cpp results_table.cpp
        run_commands.cpp run_status.cpp selection_panel.cpp widgets.cpp
    PUBLIC layerbench_charts layerbench_models Qt6::Widgets)
