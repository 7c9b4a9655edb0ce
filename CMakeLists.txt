cmake_minimum_required(VERSION 3.25)
project(LayerBench VERSION 0.1.0 LANGUAGES CXX)

option(LAYERBENCH_TESTS "Offer the targets `tests` and `benchmarks`" ON)
option(LAYERBENCH_NATIVE "Compile header-only compute libraries for this machine's processor" ON)
option(LAYERBENCH_UNITY "Compile a folder's files in batches, which read Qt's and the standard headers once" ON)
option(LAYERBENCH_FUZZ "Build with sanitizers and offer the fuzzers; needs clang" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 10)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Qt 6.4's moc cannot parse libstdc++'s <concepts>, so it is told that the header was already read.
list(APPEND CMAKE_AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)

include(packaging/cmake/targets.cmake)

if(LAYERBENCH_FUZZ)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -fsanitize=fuzzer-no-link -D_GLIBCXX_ASSERTIONS)
    add_link_options(${sanitizers})
endif()

find_package(Threads REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(LibArchive 3.3 REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Charts Svg LinguistTools)

add_subdirectory(backends)
add_subdirectory(core)
add_subdirectory(resources)
add_subdirectory(app)

if(LAYERBENCH_TESTS)
    enable_testing()
    add_subdirectory(tests EXCLUDE_FROM_ALL)
endif()
