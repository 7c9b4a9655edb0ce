# What is compiled into the program: examples, icons, suites and translations.
set(empty ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp) # a library needs a source, and older Qt adds the generated ones elsewhere
file(CONFIGURE OUTPUT ${empty} CONTENT "")
layerbench_add_library(resources SOURCES ${empty} PRIVATE Qt6::Core)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} examples/*.json icons/*.svg suites/*.json)
qt_add_resources(layerbench_resources files PREFIX / FILES ${files})

set(english ${PROJECT_SOURCE_DIR}/translations/layerbench_en.ts)
set(compiled ${CMAKE_CURRENT_BINARY_DIR}/layerbench_en.qm)
add_custom_command(OUTPUT ${compiled} DEPENDS ${english} COMMAND Qt6::lrelease -silent ${english} -qm ${compiled})
qt_add_resources(layerbench_resources translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})

add_custom_target(update_translations
    COMMAND Qt6::lupdate -pluralonly -no-obsolete -locations none -I . app core -ts ${english}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
