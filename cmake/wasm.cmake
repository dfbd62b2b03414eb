# The Wasm module and its JavaScript loader: rebrew-vm.wasm and rebrew-vm.js.

file(GLOB_RECURSE bindings CONFIGURE_DEPENDS vm/embind/*.cpp)
if(NOT bindings)
    return()
endif()

add_executable(rebrew-vm ${bindings})
target_link_libraries(rebrew-vm PRIVATE rebrew_vm embind)
target_compile_definitions(rebrew-vm PRIVATE EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
target_link_options(rebrew-vm PRIVATE
    --no-entry -fno-rtti -Wno-version-check -msimd128 -mtail-call
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sALLOW_TABLE_GROWTH -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sSUPPORT_LONGJMP=wasm
    -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAP32,wasmTable,wasmMemory)
# The host makes the memory, with the VM's limit as its maximum, and confines the runtime's imports by their names,
# which exports.js keeps from being shortened.
target_link_options(rebrew-vm PRIVATE -sIMPORTED_MEMORY -sINITIAL_MEMORY=16MB -lexports.js)

# Below -O2 Emscripten leaves the linked module as it is, so a development link takes seconds.
if(REBREW_RELEASE)
    # Engines compile a function when it is first called, so what is seldom run is best left out of its one caller.
    target_link_options(rebrew-vm PRIVATE -O3 -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40)
else()
    target_link_options(rebrew-vm PRIVATE -O1 --profiling-funcs)
endif()

file(GLOB imports CONFIGURE_DEPENDS vm/embind/*_library.js)
foreach(library IN LISTS imports)
    target_link_options(rebrew-vm PRIVATE --js-library=${library})
endforeach()
set_target_properties(rebrew-vm PROPERTIES LINK_DEPENDS "${imports}")
