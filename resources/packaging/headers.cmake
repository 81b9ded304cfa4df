# Installs the library's headers, by their paths under model/. docs/install.md says what is promised.

# Promised, with all that they include: keep their paths and names, and only append fields and defaulted arguments.
set(promisedHeaders
    advice/advice_context.h advice/ptx_entry.h import/measured_time.h
    advice/companion.h advice/cut.h advice/kernel_advice.h advice/ranking.h advice/schedule.h advice/suggestion.h
    base/error.h base/json.h base/json_field.h base/numbers.h base/text.h
    check/check.h check/check_plan.h check/overlap.h
    compare/comparison.h compare/measurement.h compare/run_figures.h
    engine/work.h
    gpu/catalogue.h gpu/gpu.h gpu/textbook.h
    host/host_measurement.h host/host_run.h
    import/idle_time.h import/import.h import/import_json.h import/kernel_table.h
    occupancy/occupancy.h
    placement/simulation.h placement/trace.h placement/wait.h
    prediction/prediction.h
    scenario/block_work.h scenario/host_program.h scenario/kernel.h scenario/partition.h scenario/pattern.h
    scenario/scenario.h scenario/scenario_check.h scenario/scenario_json.h
    simulation/simulation.h
    speed/bound.h
    sweep/sweep.h sweep/sweep_plan.h sweep/sweep_table.h)

# Not promised, but the first release installed them or they are included by one that it did.
set(otherHeaders
    analysis/cures.h analysis/sm_contents.h analysis/snapshot.h analysis/trace_index.h analysis/turns.h
    analysis/wait_words.h analysis/waits.h
    base/csv.h base/files.h base/limits.h base/resources.h base/text_decoder.h base/typed_value.h base/words.h
    base/language.h
    compare/compared_run.h
    engine/connections.h engine/context_clock.h engine/copy_engines.h engine/engine.h engine/history.h
    engine/lone_launches.h engine/spell.h engine/spell_memory.h engine/spell_runner.h engine/streams.h
    engine/rendezvous.h engine/stream_gap.h engine/time_slicer.h
    courseware/course_platform.h courseware/question_code.h
    exercises/answers.h exercises/exercise.h exercises/marking.h exercises/sheet.h exercises/slips.h
    exercises/roster.h exercises/typed_number.h
    gpu/gpu_fields.h gpu/gpu_json.h gpu/gpu_list.h
    host/context_state.h host/context_table.h host/host_machine.h host/host_report.h host/idle.h host/stalls.h
    import/architecture_choice.h import/assemble.h import/byte_stream.h import/printed_number.h import/formats.h
    import/gpu_choice.h import/gpu_trace.h import/kernel_name.h import/lines.h import/ncu_launch.h
    import/record_kernel.h import/tool_report.h import/table.h
    lanes/host_lanes.h lanes/host_picture.h lanes/measured_spans.h
    lessons/course.h lessons/facts.h lessons/fields.h lessons/lesson.h lessons/lesson_json.h lessons/staging.h
    lessons/wording.h
    occupancy/curves.h occupancy/derivation.h occupancy/launch_error.h occupancy/summary.h occupancy/tail.h
    placement/block_log.h placement/block_timer.h placement/chip.h placement/demand.h placement/dispatcher.h
    placement/domain.h placement/grid.h placement/placer.h placement/room_board.h placement/rules.h
    placement/report_rounds.h placement/sm_state.h placement/trace_json.h placement/wait_log.h placement/wave_skipper.h
    placement/gates.h placement/partition_layout.h placement/work_timer.h
    prediction/profile_fit.h
    report/escapes.h report/markup.h report/report.h
    scenario/costs.h scenario/editing.h scenario/examples.h scenario/kernel_json.h scenario/kernel_label.h scenario/kernel_search.h
    scenario/pattern_json.h scenario/program.h scenario/program_edit.h scenario/program_json.h
    scenario/statable_costs.h
    simulation/notes.h simulation/workload.h
    speed/block_cost.h speed/sharing.h
    sweep/formula.h
    warps/explanation.h warps/measured_curve.h warps/warp_schedule.h warps/scheduler.h warps/throughput.h warps/timing.h
    warps/warp_workload.h)

# An installed header's old path, then its new one. The old path gets a header that includes the new.
set(movedHeaders
    host/copy_engines.h engine/copy_engines.h
    host/costs.h scenario/costs.h
    host/host_lanes.h lanes/host_lanes.h
    host/host_picture.h lanes/host_picture.h
    host/measured_spans.h lanes/measured_spans.h
    host/program.h scenario/program.h
    host/program_edit.h scenario/program_edit.h
    host/program_json.h scenario/program_json.h
    host/time_slicer.h engine/time_slicer.h
    host/turns.h analysis/turns.h
    import/report.h import/tool_report.h
    import/figures.h import/printed_number.h
    placement/notes.h simulation/notes.h
    placement/workload.h simulation/workload.h
    warps/schedule.h warps/warp_schedule.h
    warps/workload.h warps/warp_workload.h
    warps/measurement.h warps/measured_curve.h)

function(warpfit_install_header root header)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${root}/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/warpfit/model/${folder} COMPONENT library)
endfunction()

foreach(header IN LISTS promisedHeaders otherHeaders)
    if(NOT EXISTS ${PROJECT_SOURCE_DIR}/model/${header})
        message(FATAL_ERROR "model/${header} is installed. Where it has moved, list it in movedHeaders.")
    endif()
    warpfit_install_header(${PROJECT_SOURCE_DIR}/model ${header})
endforeach()

while(movedHeaders)
    list(POP_FRONT movedHeaders old new)
    file(CONFIGURE OUTPUT forwarding/${old} CONTENT "#pragma once\n\n// It has moved.\n#include \"model/${new}\"\n")
    warpfit_install_header(${CMAKE_CURRENT_BINARY_DIR}/forwarding ${old})
endwhile()
