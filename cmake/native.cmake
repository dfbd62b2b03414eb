# The native launcher, and one GoogleTest program for each folder of tests/unit.



file(GLOB launcher CONFIGURE_DEPENDS tests/native/*.cpp)
if(launcher)
    add_executable(rebrew-native ${launcher})
    target_link_libraries(rebrew-native PRIVATE rebrew_vm)
endif()

find_package(GTest REQUIRED)
add_custom_target(unit)
set(self_contained support classfile verifier code heap library)
file(GLOB suites CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_SOURCE_DIR}/tests/unit tests/unit/*)
foreach(suite IN LISTS suites)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS tests/unit/${suite}/*.cpp)
    if(NOT sources)
        continue()
    endif()
    add_executable(unit-${suite} ${sources})
    target_include_directories(unit-${suite} PRIVATE tests/unit)
    target_link_libraries(unit-${suite} PRIVATE GTest::gtest_main)
    if(suite IN_LIST self_contained)
        target_link_libraries(unit-${suite} PRIVATE ${suite})
    else()
        target_link_libraries(unit-${suite} PRIVATE rebrew_vm)
    endif()
    # GoogleTest's macros are slow to optimise and gain nothing from it.
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "-O0;-gline-tables-only")
    add_dependencies(unit unit-${suite})
endforeach()
