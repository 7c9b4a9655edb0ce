layerbench_add_library(window MOC
    SOURCES
        actions.cpp breakdown_page.cpp case_dialog.cpp chart_controls.cpp check_group.cpp choice_row.cpp
        compare_page.cpp coverage_page.cpp details_panel.cpp export_dialog.cpp export_preview.cpp file_commands.cpp
        file_dialogs.cpp filter_bar.cpp function_dialog.cpp gate_panel.cpp gpu_check_dialog.cpp help.cpp
        language_menu.cpp layer_picker.cpp main_window.cpp model_dialogs.cpp notice.cpp notices.cpp
        preferences_dialog.cpp report_views.cpp results_page.cpp results_table.cpp run_commands.cpp run_status.cpp
        selection_panel.cpp sources_panel.cpp support_delegate.cpp table_view.cpp widgets.cpp
    PUBLIC layerbench_application layerbench_export layerbench_models Qt6::Widgets)
