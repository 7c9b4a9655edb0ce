# Functions that declare the project's targets, so that all of them share one set of options.

function(layerbench_apply_options target)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    # Designated initialisers leave the remaining fields at their defaults on purpose.
    set(warnings -Wall -Wextra -Wpedantic -Wnon-virtual-dtor -Wno-missing-field-initializers)
    # g++'s plain -Wshadow holds a scoped enumerator against any type of that name that an earlier file declared.
    list(APPEND warnings $<IF:$<CXX_COMPILER_ID:GNU>,-Wshadow=local,-Wshadow>)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${warnings}>")
endfunction()

# The static library of one folder, layerbench_NAME. MOC is for folders that declare QObjects.
# Without SOURCES it has every .cpp file in and below the folder.
# Its files are compiled several at once, so names in unnamed namespaces must differ across the library.
function(layerbench_add_library name)
    cmake_parse_arguments(ARG "MOC" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
    if(NOT ARG_SOURCES)
        file(GLOB_RECURSE ARG_SOURCES CONFIGURE_DEPENDS *.cpp)
    endif()
    add_library(layerbench_${name} STATIC ${ARG_SOURCES})
    target_link_libraries(layerbench_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
    set_target_properties(layerbench_${name} PROPERTIES AUTOMOC ${ARG_MOC} UNITY_BUILD ${LAYERBENCH_UNITY})
    layerbench_apply_options(layerbench_${name})
endfunction()

# The worker program of one backend, layerbench-worker-NAME.
function(layerbench_add_worker name)
    cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
    add_executable(layerbench-worker-${name} ${ARG_SOURCES})
    target_link_libraries(layerbench-worker-${name} PRIVATE layerbench_runtime ${ARG_LIBRARIES})
    layerbench_apply_options(layerbench-worker-${name})
    layerbench_ship_worker(layerbench-worker-${name})
endfunction()

# On another machine, a program's libraries lie beside its folder. The older tag serves their own libraries too.
function(layerbench_allow_sending target)
    target_link_options(${target} PRIVATE "$<HOST_LINK:LINKER:--disable-new-dtags>")
    set_property(TARGET ${target} PROPERTY INSTALL_RPATH "$ORIGIN/../lib" ${CMAKE_INSTALL_RPATH} ${CMAKE_BUILD_RPATH})
    # CMake would pad a path of the build's own with an empty entry, which stands for the current folder.
    set_property(TARGET ${target} PROPERTY BUILD_WITH_INSTALL_RPATH ON)
endfunction()

# The program looks for its workers in its own folder.
function(layerbench_ship_worker target)
    layerbench_allow_sending(${target})
    add_dependencies(workers ${target})
    install(TARGETS ${target} DESTINATION bin)
endfunction()

add_custom_target(workers)

# For folders whose code is never on the clock: it builds in about two thirds of the time.
macro(layerbench_optimise_lightly)
    add_compile_options($<$<CONFIG:Release>:-O1>)
endmacro()
