# A libFuzzer program for each file of tests/fuzz. Other native builds only lint them, so that they keep up.

file(GLOB fuzzers CONFIGURE_DEPENDS tests/fuzz/*.cpp)
if(NOT REBREW_FUZZ)
    add_library(fuzzers OBJECT EXCLUDE_FROM_ALL ${fuzzers})
    target_link_libraries(fuzzers PRIVATE rebrew_options)
    return()
endif()

add_library(posix_gate STATIC tests/native/posix_gate.cpp)
target_link_libraries(posix_gate PRIVATE rebrew_options)

# The pixel loops need no VM, which is slow to build under sanitizers. A program's own fonts reach FreeType.
file(GLOB graphics_sources CONFIGURE_DEPENDS vm/graphics/*.cpp)
add_library(graphics_alone STATIC EXCLUDE_FROM_ALL ${graphics_sources})
target_link_libraries(graphics_alone PUBLIC support freetype)
use_precompiled(graphics_alone standard_library)
target_compile_options(freetype PRIVATE -gline-tables-only -fsanitize=address,fuzzer-no-link)

foreach(source IN LISTS fuzzers)
    get_filename_component(name ${source} NAME_WE)
    add_executable(fuzz-${name} ${source})
    if(name MATCHES "^(drawing|fonts)$")
        target_link_libraries(fuzz-${name} PRIVATE graphics_alone)
    else()
        target_link_libraries(fuzz-${name} PRIVATE rebrew_vm posix_gate)
    endif()
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endforeach()
