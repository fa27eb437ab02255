cmake_minimum_required(VERSION 4.4)
project(prunescope VERSION 0.1.0 LANGUAGES CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "prunescope needs GCC 16 or later, and this is ${CMAKE_CXX_COMPILER_VERSION}.")
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # there are none, and scanning would read every file twice
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
if("$ENV{PRUNESCOPE_WERROR}")
    set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
endif()

# One instruction set for every target: objects that disagree about AVX align Eigen's matrices differently.
include(CheckCXXSourceRuns)
check_cxx_source_runs([[int main() { return __builtin_cpu_supports("x86-64-v3") ? 0 : 1; }]] HAVE_X86_64_V3)
option(PRUNESCOPE_X86_64_V3 "Use AVX2 and FMA" ${HAVE_X86_64_V3})
if(PRUNESCOPE_X86_64_V3)
    add_compile_options(-march=x86-64-v3)
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core DBus Widgets Charts Svg Test)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(OpenMP REQUIRED)
find_package(FastFloat REQUIRED)
find_package(CLI11 REQUIRED)
find_package(QuaZip-Qt6 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(MATIO_LIBRARY matio REQUIRED)

# Reading Qt's headers is most of the time that a file takes to compile.
set(QT_CORE_HEADERS <QString> <QStringList> <QJsonObject> <QRegularExpression> <QFileInfo> <algorithm> <cmath> <functional> <memory> <ranges> <span> <stop_token>)

add_subdirectory(core)
add_compile_options(${PRUNESCOPE_WINDOW_FLAGS}) # such as -O0, for a build that is only tested
add_subdirectory(ui)
add_subdirectory(app)
enable_testing()
add_subdirectory(tests)
