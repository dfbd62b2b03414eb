# A libFuzzer program for each file of tests/fuzz. Other native builds only lint them, so that they keep up.

file(GLOB fuzzers CONFIGURE_DEPENDS tests/fuzz/*.cpp)
if(NOT REBREW_FUZZ)
    add_library(fuzzers OBJECT EXCLUDE_FROM_ALL ${fuzzers})
    target_link_libraries(fuzzers PRIVATE rebrew_options)
    return()
endif()

add_library(posix_gate STATIC tests/native/posix_gate.cpp)
target_link_libraries(posix_gate PRIVATE rebrew_options)
foreach(source IN LISTS fuzzers)
    get_filename_component(name ${source} NAME_WE)
    add_executable(fuzz-${name} ${source})
    target_link_libraries(fuzz-${name} PRIVATE rebrew_vm posix_gate)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endforeach()
