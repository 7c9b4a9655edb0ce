layerbench_add_library(application PUBLIC layerbench_text layerbench_resources Qt6::Core)
target_compile_definitions(layerbench_application PRIVATE LAYERBENCH_VERSION="${PROJECT_VERSION}")
