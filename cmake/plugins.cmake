# One Wasm module for each folder of vm/plugins, in the build's own plugins folder. Native builds only lint them.

function(rebrew_plugin name library)
    file(GLOB sources CONFIGURE_DEPENDS vm/plugins/${name}/*.cpp)
    if(EMSCRIPTEN)
        add_executable(${name}-plugin ${sources})
        target_link_libraries(${name}-plugin PRIVATE plugin)
        set_target_properties(${name}-plugin PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY plugins)
        target_link_options(${name}-plugin PRIVATE --no-entry -Wno-version-check -msimd128 -mtail-call
            -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=0 -sSTACK_SIZE=256KB -sFILESYSTEM=0 -sSUPPORT_LONGJMP=0
            $<IF:$<BOOL:${REBREW_RELEASE}>,-Os,-O1>)
        add_dependencies(rebrew-vm ${name}-plugin)
    else()
        add_library(${name}-plugin OBJECT EXCLUDE_FROM_ALL ${sources})
    endif()
    target_link_libraries(${name}-plugin PRIVATE rebrew_options ${library})
endfunction()

add_library(plugin OBJECT EXCLUDE_FROM_ALL vm/plugins/plugin.cpp)
target_link_libraries(plugin PRIVATE rebrew_options)

rebrew_plugin(color lcms)
rebrew_plugin(jpeg jpeg)
rebrew_plugin(shaping harfbuzz)
rebrew_plugin(warp medialib)
