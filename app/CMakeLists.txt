add_compile_definitions(PRUNESCOPE_VERSION="${PROJECT_VERSION}")

add_executable(prunescope-cli cli/fit.cpp cli/generate.cpp cli/input.cpp cli/inspect.cpp cli/main.cpp)
target_link_libraries(prunescope-cli PRIVATE prunescope_core CLI11::CLI11)

add_executable(prunescope window_main.cpp)
target_link_libraries(prunescope PRIVATE prunescope_ui)
