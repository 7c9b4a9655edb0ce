# What is compiled into the program: examples, icons, suites and translations.
set(empty ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp) # a library needs a source, and older Qt adds the generated ones elsewhere
file(CONFIGURE OUTPUT ${empty} CONTENT "")
layerbench_add_library(resources SOURCES ${empty} PRIVATE Qt6::Core)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} examples/*.json icons/*.svg suites/*.json)
qt_add_resources(layerbench_resources files PREFIX / FILES ${files})

set(stem ${PROJECT_SOURCE_DIR}/translations/layerbench)
foreach(language en de zh_CN)
    set(source ${stem}_${language}.ts)
    set(compiled ${CMAKE_CURRENT_BINARY_DIR}/layerbench_${language}.qm)
    add_custom_command(OUTPUT ${compiled} DEPENDS ${source} COMMAND Qt6::lrelease -silent ${source} -qm ${compiled})
    list(APPEND translations ${compiled})
endforeach()
qt_add_resources(layerbench_resources translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${translations})

# English needs only its plurals.
set(collect Qt6::lupdate -no-obsolete -locations none -I . app core)
add_custom_target(update_translations
    COMMAND ${collect} -pluralonly -ts ${stem}_en.ts
    COMMAND ${collect} -ts ${stem}_de.ts ${stem}_zh_CN.ts
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
