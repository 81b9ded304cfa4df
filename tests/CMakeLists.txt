find_package(GTest REQUIRED)
include(GoogleTest)

# NVIDIA's own occupancy arithmetic is the oracle of one test, which skips without it.
find_path(CUDA_OCCUPANCY_DIR cuda_occupancy.h HINTS ENV CUDA_HOME ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES include)

add_library(test_support STATIC)
warpfit_sources(test_support support)
target_link_libraries(test_support PUBLIC warpfit_model GTest::gmock)
target_compile_definitions(test_support PRIVATE WARPFIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(CUDA_OCCUPANCY_DIR)
    target_include_directories(test_support SYSTEM INTERFACE ${CUDA_OCCUPANCY_DIR})
endif()

# One program for the tests under a folder, labelled with the folder's name.
function(warpfit_tests folder)
    add_executable(${folder}-tests)
    warpfit_sources(${folder}-tests ${folder})
    target_link_libraries(${folder}-tests PRIVATE test_support ${ARGN})
    if(NOT MSVC)
        # Optimizing the test macros doubles the build, and the code under test is optimized anyway.
        target_compile_options(${folder}-tests PRIVATE -O0)
    endif()
    gtest_discover_tests(${folder}-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES LABELS ${folder} TIMEOUT 600 ENVIRONMENT LANGUAGE=en)
endfunction()

warpfit_tests(model GTest::gmock_main)
find_path(VALIJSON_DIR valijson/validator.hpp REQUIRED)
target_include_directories(model-tests SYSTEM PRIVATE ${VALIJSON_DIR})
warpfit_precompile(model-tests <gmock/gmock.h> <nlohmann/json.hpp>)

warpfit_tests(cli warpfit_cli warpfit_streams GTest::gmock_main)
warpfit_precompile(cli-tests <gmock/gmock.h> <nlohmann/json.hpp>)

# The rest need a POSIX system, or parts of Qt that the cross-build leaves out.
if(WIN32)
    add_subdirectory(windows)
    return()
endif()

# Live mode is tested without a GPU: against a stand-in driver, and with ptxas where that is installed.
get_target_property(liveType warpfit_live TYPE)
if(liveType STREQUAL STATIC_LIBRARY AND UNIX)
    foreach(driver stand-in-driver old-stand-in-driver)
        add_library(${driver} MODULE)
        warpfit_sources(${driver} stand_ins/driver)
        target_include_directories(${driver} SYSTEM PRIVATE ${CUDA_HEADERS_DIR})
        target_include_directories(${driver} PRIVATE ${PROJECT_SOURCE_DIR})
    endforeach()
    target_compile_definitions(old-stand-in-driver PRIVATE STAND_IN_OLD_DRIVER)
    find_program(PTXAS ptxas HINTS ${CUDA_HEADERS_DIR}/../bin)
    warpfit_tests(live warpfit_cli warpfit_live ${CMAKE_DL_LIBS} GTest::gmock_main)
    add_dependencies(live-tests stand-in-driver old-stand-in-driver)
    target_compile_definitions(live-tests PRIVATE PTXAS="${PTXAS}" STAND_IN_DRIVER="$<TARGET_FILE:stand-in-driver>"
        OLD_STAND_IN_DRIVER="$<TARGET_FILE:old-stand-in-driver>")
endif()

if(WARPFIT_GUI)
    find_package(Qt6 REQUIRED COMPONENTS Svg Test)
    warpfit_tests(gui warpfit_gui Qt6::Svg Qt6::Test)
    warpfit_precompile(gui-tests <gmock/gmock.h> <QtWidgets> <QTest> <nlohmann/json.hpp>)
endif()

# Speed targets, each as a ratio from one run; see docs/speed.md. Only an optimized build gives figures worth reading.
find_package(benchmark REQUIRED)
file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
add_executable(model-bench EXCLUDE_FROM_ALL ${benchmarks})
warpfit_sources(model-bench)
target_link_libraries(model-bench PRIVATE test_support benchmark::benchmark_main)

add_subdirectory(browser)

# These draw and score the scenarios behind the accuracy figures in docs/model.md.
add_executable(draw-scenarios accuracy/main.cpp)
warpfit_sources(draw-scenarios)
target_link_libraries(draw-scenarios PRIVATE test_support)
add_executable(score-traces accuracy/score/main.cpp)
warpfit_sources(score-traces)
target_link_libraries(score-traces PRIVATE warpfit_model)

# The bounds lie just above the figures in docs/time.md, so that a change for the worse shows.
find_package(Python3 3.10 REQUIRED)
function(warpfit_judge recording)
    add_test(NAME RealKernels.${recording} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/accuracy/real_kernels/judge.py
        $<TARGET_FILE:warpfit-cli> ${CMAKE_CURRENT_SOURCE_DIR}/data/real_kernels/${recording} ${ARGN})
    set_tests_properties(RealKernels.${recording} PROPERTIES LABELS accuracy TIMEOUT 600)
endfunction()
warpfit_judge(held-out alone=1 fewer=17 more=8 grid=12 together=8 each-end=10)
warpfit_judge(library alone=2 grid=8 together=5 each-end=5)
warpfit_judge(tiles first-ten=5 median=20)

add_test(NAME AClassGoesThroughCoursePlatforms COMMAND Python3::Interpreter -B
    ${CMAKE_CURRENT_SOURCE_DIR}/end_to_end/course_platforms/round_trip.py $<TARGET_FILE:warpfit-cli>)
set_tests_properties(AClassGoesThroughCoursePlatforms PROPERTIES LABELS end-to-end TIMEOUT 600)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME LimitsHoldUnderAMemoryCap
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/limits/under_memory_cap.sh $<TARGET_FILE:warpfit-cli>)
    set_tests_properties(LimitsHoldUnderAMemoryCap PROPERTIES LABELS limits SKIP_RETURN_CODE 77 TIMEOUT 600)
endif()

if(WARPFIT_GUI)
    add_executable(window-bench EXCLUDE_FROM_ALL bench/window/main.cpp bench/window/profile_bench.cpp)
    warpfit_sources(window-bench)
    target_link_libraries(window-bench PRIVATE test_support warpfit_gui Qt6::Test benchmark::benchmark)
endif()

# Takes the frames of the README's moving picture, for docs/images/make_gif.sh.
if(WARPFIT_GUI)
    add_executable(film EXCLUDE_FROM_ALL film/main.cpp)
    warpfit_sources(film)
    target_link_libraries(film PRIVATE warpfit_gui)
endif()

if(WARPFIT_GUI AND UNIX)
    add_test(NAME CommandsInTheDocsRun
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/end_to_end/commands_in_docs.sh ${PROJECT_SOURCE_DIR} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    add_test(NAME WrongDocsAreCaught
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/end_to_end/wrong_docs_are_caught.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    add_test(NAME InstalledAppOnARealScreen COMMAND xvfb-run -a -s "-screen 0 1280x720x24 -dpi 96"
        ${CMAKE_CURRENT_SOURCE_DIR}/end_to_end/real_screen.sh ${PROJECT_BINARY_DIR})
    set_tests_properties(CommandsInTheDocsRun WrongDocsAreCaught InstalledAppOnARealScreen
        PROPERTIES LABELS end-to-end TIMEOUT 600)
endif()

add_test(NAME CheckExample.FailsTheBuildAtACliff COMMAND ${CMAKE_COMMAND} -DCLI=$<TARGET_FILE:warpfit-cli>
    -DEXAMPLE=${PROJECT_SOURCE_DIR}/docs/examples/check -DWORK=${CMAKE_CURRENT_BINARY_DIR}/check-example
    -DGENERATOR=${CMAKE_GENERATOR} -P ${CMAKE_CURRENT_SOURCE_DIR}/cli/plans/check_example.cmake)
set_tests_properties(CheckExample.FailsTheBuildAtACliff PROPERTIES LABELS cli SKIP_REGULAR_EXPRESSION "Skipped:" TIMEOUT 600)

if(WARPFIT_GUI AND DPKG_SHLIBDEPS)
    add_test(NAME PackagesRunAwayFromTheCheckout
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging/packages.sh ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
    set_tests_properties(PackagesRunAwayFromTheCheckout PROPERTIES LABELS packaging TIMEOUT 600)
endif()
if(UNIX)
    add_test(NAME SentencesAreExtracted
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/end_to_end/sentences_are_extracted.sh ${PROJECT_SOURCE_DIR})
    set_tests_properties(SentencesAreExtracted PROPERTIES LABELS end-to-end TIMEOUT 600)
    add_test(NAME BuildsFromAGitUrl
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging/from_git_url.sh ${PROJECT_SOURCE_DIR} ${CMAKE_CXX_COMPILER})
    set_tests_properties(BuildsFromAGitUrl PROPERTIES LABELS packaging TIMEOUT 1200 SKIP_RETURN_CODE 77 PROCESSORS 2)
endif()

# Tests read English, and the programs follow the system.
get_directory_property(scripts TESTS)
set_property(TEST ${scripts} APPEND PROPERTY ENVIRONMENT LANGUAGE=en)
