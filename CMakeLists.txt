# Builds the VM to Wasm (under Emscripten's toolchain file) or natively. scripts/targets/cmake.js configures it.
cmake_minimum_required(VERSION 3.25)
project(rebrew C CXX)

option(REBREW_RELEASE "Optimise the whole Wasm module at link time, and drop assertions" OFF)
option(REBREW_SANITIZE "Build natively under ASan and UBSan" OFF)
option(REBREW_FUZZ "Also instrument for libFuzzer, and link the targets of tests/fuzz" OFF)
set(REBREW_SOURCES "" CACHE PATH "The folder that holds the unpacked third-party sources")

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# ccache rewrites paths relative to the build folder; this makes them relative to the checkout in messages and debuggers.
add_compile_options(-ffile-prefix-map=../../= -fdebug-compilation-dir=. -ffp-contract=off -fno-strict-aliasing)
if(EMSCRIPTEN)
    add_compile_options(-msimd128 -mtail-call -sSUPPORT_LONGJMP=wasm)
else()
    add_link_options(-fuse-ld=lld)
endif()
if(REBREW_SANITIZE)
    add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/precompiled.cmake)
include(cmake/third_party.cmake)
include(cmake/vm.cmake)
if(EMSCRIPTEN)
    include(cmake/wasm.cmake)
else()
    include(cmake/native.cmake)
    include(cmake/fuzz.cmake)
endif()
include(cmake/plugins.cmake)
