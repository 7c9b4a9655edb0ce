set(programs layerbench faulty-worker)
layerbench_add_test(command_line LIBRARIES layerbench_report layerbench_test_support Qt6::Gui DEPENDS ${programs})
layerbench_add_test(interruption LIBRARIES layerbench_run layerbench_test_support DEPENDS ${programs})
layerbench_add_test(models LIBRARIES layerbench_models)
layerbench_add_test(window LIBRARIES layerbench_application layerbench_test_support layerbench_window DEPENDS ${programs})
layerbench_add_test(selection_commands LIBRARIES layerbench_run layerbench_test_support DEPENDS ${programs})
layerbench_add_test(selection_window
    LIBRARIES layerbench_application layerbench_test_support layerbench_window DEPENDS ${programs})
layerbench_add_test(artifacts LIBRARIES layerbench_report layerbench_test_support DEPENDS layerbench)
layerbench_add_test(accessibility LIBRARIES layerbench_test_support layerbench_window DEPENDS layerbench)
layerbench_add_test(outputs LIBRARIES layerbench_run layerbench_test_support DEPENDS ${programs})
layerbench_add_test(outputs_window
    LIBRARIES layerbench_application layerbench_test_support layerbench_window DEPENDS ${programs})
layerbench_add_test(answers LIBRARIES layerbench_application layerbench_test_support layerbench_window DEPENDS layerbench)
