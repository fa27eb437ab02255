# The mathematics. It does not link Qt, so it cannot come to depend on it.
add_library(prunescope_numerics STATIC
    base/block_products.cpp
    base/linear_algebra.cpp
    base/parallel.cpp
    base/row_sample.cpp
    methods/lococode/loss.cpp
    methods/lococode/measures.cpp
    methods/lococode/training.cpp
    methods/nfa/awake_network.cpp
    methods/nfa/correlation_gain.cpp
    methods/nfa/cost.cpp
    methods/nfa/curl.cpp
    methods/nfa/descent.cpp
    methods/nfa/judge.cpp
    methods/nfa/linear_models.cpp
    methods/nfa/missed_sources.cpp
    methods/nfa/neighbour_start.cpp
    methods/nfa/newcomers.cpp
    methods/nfa/outputs.cpp
    methods/nfa/placing.cpp
    methods/nfa/posterior.cpp
    methods/nfa/preconditioner.cpp
    methods/nfa/priors.cpp
    methods/nfa/proposals.cpp
    methods/nfa/pruning.cpp
    methods/nfa/row_placer.cpp
    methods/nfa/sample.cpp
    methods/nfa/sampled_cost.cpp
    methods/nfa/schedule.cpp
    methods/nfa/separation.cpp
    methods/nfa/staged_training.cpp
    methods/nfa/start.cpp
    methods/nfa/training.cpp
    methods/nfa/usage.cpp
    optim/lbfgs.cpp)
target_include_directories(prunescope_numerics PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(prunescope_numerics PUBLIC Eigen3::Eigen PRIVATE OpenMP::OpenMP_CXX)
# Eigen's own threads would make sums depend on the thread count.
target_compile_definitions(prunescope_numerics PUBLIC EIGEN_DONT_PARALLELIZE)
target_precompile_headers(prunescope_numerics PRIVATE <Eigen/Core> <algorithm> <random> <stop_token>)
target_compile_options(prunescope_numerics PRIVATE ${PRUNESCOPE_NUMERICS_FLAGS}) # for tests/sanitize.sh

add_library(prunescope_core STATIC
    analyse/application.cpp
    analyse/fit.cpp
    analyse/holdout.cpp
    analyse/inference.cpp
    analyse/mapping.cpp
    analyse/meaning.cpp
    analyse/recovery.cpp
    analyse/run_summary.cpp
    analyse/sweep.cpp
    analyse/verdict.cpp
    analyse/yardstick.cpp
    base/memory.cpp
    base/output_file.cpp
    base/text.cpp
    examples/examples.cpp
    examples/recipe.cpp
    examples/synthetic.cpp
    history/archive.cpp
    history/fork.cpp
    history/history.cpp
    inspect/fate.cpp
    inspect/study.cpp
    inspect/try_report.cpp
    inspect/worth.cpp
    methods/lococode/snapshot.cpp
    methods/lococode/spec.cpp
    methods/lococode/trainer.cpp
    methods/methods.cpp
    methods/nfa/model_json.cpp
    methods/nfa/snapshot.cpp
    methods/nfa/spec.cpp
    methods/nfa/trainer.cpp
    model/components.cpp
    model/edit.cpp
    model/frame.cpp
    run/attempt.cpp
    run/memory.cpp
    run/outcomes.cpp
    run/run.cpp
    run/settings.cpp
    store/command_text.cpp
    store/container.cpp
    store/csv_exports.cpp
    store/destination.cpp
    store/exports.cpp
    store/fields.cpp
    store/format2.cpp
    store/json_exports.cpp
    store/number_codes.cpp
    store/run_reader.cpp
    store/run_writer.cpp
    store/schema/lococode_schema.cpp
    store/schema/nfa_schema.cpp
    store/schema/record_schema.cpp
    store/schema/run_schema.cpp
    store/schema/table_schema.cpp
    store/schema/view_schema.cpp
    table/body_rows.cpp
    table/cell_grid.cpp
    table/cell_value.cpp
    table/column_reader.cpp
    table/column_roles.cpp
    table/copies.cpp
    table/csv_writer.cpp
    table/curation.cpp
    table/dataset.cpp
    table/decimal_vote.cpp
    table/formats/delimited_text.cpp
    table/formats/matlab_file.cpp
    table/formats/number_matrix.cpp
    table/formats/numpy_file.cpp
    table/formats/table_reader.cpp
    table/formats/workbook.cpp
    table/formats/workbook_part.cpp
    table/formats/workbook_styles.cpp
    table/outliers.cpp
    table/outline.cpp
    table/source.cpp
    table/summary_rows.cpp
    table/table.cpp
    table/table_limits.cpp
    table/time_axis.cpp)
target_link_libraries(prunescope_core PUBLIC prunescope_numerics Qt6::Core
    PRIVATE FastFloat::fast_float ${CSV_LIBRARY} ${MATIO_LIBRARY} QuaZip::QuaZip ZLIB::ZLIB zstd::libzstd_shared)
qt_add_resources(prunescope_core examples PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${PROJECT_SOURCE_DIR}/resources/examples/digits.csv ${PROJECT_SOURCE_DIR}/resources/examples/penguins.csv)
target_precompile_headers(prunescope_core PRIVATE ${QT_CORE_HEADERS} <Eigen/Core>)
