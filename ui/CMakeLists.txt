add_library(prunescope_ui STATIC
    charts/axis.cpp
    charts/chart_drawing.cpp
    charts/figure.cpp
    charts/plot.cpp
    dialogs/columns_dialog.cpp
    main_window.cpp
    panels/colouring.cpp
    panels/control_bar.cpp
    panels/cost_panel.cpp
    panels/headline_panel.cpp
    panels/plot_panel.cpp
    panels/settings_form.cpp
    panels/side_panel.cpp
    panels/source_density_panel.cpp
    panels/source_lanes_panel.cpp
    panels/source_map_panel.cpp
    panels/source_traces_panel.cpp
    panels/unit_bars_panel.cpp
    panels/unit_history_panel.cpp
    panels/unit_panel.cpp
    theme.cpp
    workspace/pace.cpp
    workspace/worker.cpp
    workspace/workspace.cpp)
set_target_properties(prunescope_ui PROPERTIES AUTOMOC ON)
target_link_libraries(prunescope_ui PUBLIC prunescope_core Qt6::Widgets PRIVATE Qt6::Charts)
