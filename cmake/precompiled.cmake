# Precompiled system headers: parsing them takes longer than compiling most of our files.

set(standard_headers
    algorithm array bit cmath cstdint cstdlib cstring deque expected functional limits map memory optional set span
    string string_view unordered_map unordered_set utility vector)

# precompile(NAME HEADER...) makes the target NAME, whose flags must match those of the targets that use it.
function(precompile name)
    list(TRANSFORM ARGN REPLACE "(.+)" "#include <\\1>\n" OUTPUT_VARIABLE lines)
    string(JOIN "" text ${lines})
    # The result names its source. With that outside the checkout, checkouts share ccache's entries.
    string(MD5 hash "${text}")
    set(source ${REBREW_SOURCES}/precompiled/${hash}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "${text}")
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source})
    target_link_libraries(${name} PRIVATE rebrew_options)
    target_compile_options(${name} PRIVATE
        -xc++-header -fpch-instantiate-templates "SHELL:-Xclang -emit-pch -Xclang -fno-pch-timestamp")
    set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    add_custom_target(${name}_file DEPENDS ${name} $<TARGET_OBJECTS:${name}>)
endfunction()

function(use_precompiled target name)
    target_compile_options(${target} PRIVATE "SHELL:-Xclang -include-pch -Xclang $<TARGET_OBJECTS:${name}>")
    add_dependencies(${target} ${name}_file)
endfunction()
