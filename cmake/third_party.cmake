# Third-party C, compiled from the Debian source packages that scripts/setup/sources.js unpacks.
# The flags are the same in development and release builds, so ccache compiles each file once for each platform.

# third_party(NAME FOLDER FILE...) compiles FOLDER/FILE.c for each FILE.
function(third_party name folder)
    list(TRANSFORM ARGN REPLACE "(.+)" "${REBREW_SOURCES}/${folder}/\\1.c" OUTPUT_VARIABLE sources)
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
    target_compile_options(${name} PRIVATE -w -std=gnu11 -Os)
    set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

third_party(zlib zlib adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil)
target_compile_options(zlib PRIVATE -O2)
target_include_directories(zlib PUBLIC ${REBREW_SOURCES}/zlib)

set(fdlibm_folder openjdk-17/src/java.base/share/native/libfdlibm)
file(GLOB fdlibm_files RELATIVE ${REBREW_SOURCES}/${fdlibm_folder} ${REBREW_SOURCES}/${fdlibm_folder}/*.c)
list(TRANSFORM fdlibm_files REPLACE "\\.c$" "")
third_party(fdlibm ${fdlibm_folder} ${fdlibm_files})
target_compile_options(fdlibm PRIVATE -O2 -D_LITTLE_ENDIAN -fwrapv)
target_include_directories(fdlibm PRIVATE
    ${REBREW_SOURCES}/openjdk-17/src/java.base/share/native/include
    ${REBREW_SOURCES}/openjdk-17/src/java.base/unix/native/include)

# FreeType for TrueType fonts only, with the monochrome and grey rasterisers.
third_party(freetype freetype/src
    base/ftbase base/ftbbox base/ftbitmap base/ftdebug base/ftglyph base/ftinit base/ftsynth base/ftsystem
    raster/raster sfnt/sfnt smooth/smooth truetype/truetype)
target_include_directories(freetype PUBLIC cmake/freetype ${REBREW_SOURCES}/freetype/include)
target_compile_definitions(freetype
    PUBLIC FT_CONFIG_OPTIONS_H=<rebrew_freetype_options.h>
    PRIVATE FT2_BUILD_LIBRARY FT_CONFIG_MODULES_H=<rebrew_freetype_modules.h>)

file(GLOB jpeg_files RELATIVE ${REBREW_SOURCES}/libjpeg-turbo ${REBREW_SOURCES}/libjpeg-turbo/j*.c)
list(TRANSFORM jpeg_files REPLACE "\\.c$" "")
# Left out: files that others include, programs, arithmetic coding (the JDK has none) and the TurboJPEG API.
list(FILTER jpeg_files EXCLUDE REGEX "ext$|565$|jstdhuff|jpegtran|jcstest|jari|arith|-tj$")
third_party(jpeg libjpeg-turbo ${jpeg_files})
target_include_directories(jpeg PUBLIC ${CMAKE_BINARY_DIR}/jpeg ${REBREW_SOURCES}/libjpeg-turbo)
block()
    set(VERSION 2.1.5)
    set(LIBJPEG_TURBO_VERSION_NUMBER 2001005)
    set(JPEG_LIB_VERSION 62)
    set(BITS_IN_JSAMPLE 8)
    set(MEM_SRCDST_SUPPORTED 1)
    set(INLINE inline)
    set(SIZE_T ${CMAKE_SIZEOF_VOID_P})
    set(HAVE_BUILTIN_CTZL 1)
    foreach(header jconfig jconfigint jversion)
        configure_file(${REBREW_SOURCES}/libjpeg-turbo/${header}.h.in jpeg/${header}.h)
    endforeach()
endblock()
target_compile_options(jpeg PRIVATE -O2)
target_compile_definitions(jpeg PRIVATE NO_GETENV NO_PUTENV)

file(GLOB lcms_files RELATIVE ${REBREW_SOURCES}/lcms2/src ${REBREW_SOURCES}/lcms2/src/*.c)
list(TRANSFORM lcms_files REPLACE "\\.c$" "")
# Left out: PostScript, measurement files and gamut boundaries.
list(FILTER lcms_files EXCLUDE REGEX "cmsps2|cmscgats|cmssm")
third_party(lcms lcms2/src ${lcms_files})
target_include_directories(lcms PUBLIC ${REBREW_SOURCES}/lcms2/include)
target_compile_definitions(lcms PUBLIC CMS_NO_PTHREADS CMS_NO_REGISTER_KEYWORD CMS_NO_HALF_SUPPORT PRIVATE NDEBUG)

set(medialib_folder ${REBREW_SOURCES}/openjdk-17/src/java.desktop/share/native)
file(GLOB medialib_files RELATIVE ${medialib_folder}
    ${medialib_folder}/libmlib_image/*Affine*.c ${medialib_folder}/common/awt/medialib/*.c)
list(TRANSFORM medialib_files REPLACE "\\.c$" "")
third_party(medialib openjdk-17/src/java.desktop/share/native ${medialib_files}
    libmlib_image/mlib_ImageDivTables libmlib_image/mlib_ImageFilters libmlib_image/mlib_ImageScanPoly)
target_compile_options(medialib PRIVATE -O2 -fwrapv)
target_compile_definitions(medialib PUBLIC MLIB_NO_LIBSUNMATH __USE_J2D_NAMES __MEDIALIB_OLD_NAMES PRIVATE _LITTLE_ENDIAN)
target_include_directories(medialib SYSTEM PUBLIC ${medialib_folder}/libmlib_image
    ${REBREW_SOURCES}/openjdk-17/src/java.base/share/native/include
    ${REBREW_SOURCES}/openjdk-17/src/java.base/unix/native/include)

# HarfBuzz for OpenType layout and the old kerning table, without Apple's tables.
add_library(harfbuzz STATIC EXCLUDE_FROM_ALL ${REBREW_SOURCES}/harfbuzz/src/harfbuzz.cc)
target_compile_options(harfbuzz PRIVATE -w -Oz -fno-exceptions -fno-rtti -fno-threadsafe-statics)
target_compile_definitions(harfbuzz PRIVATE HB_LEAN HB_NO_AAT HB_NO_MT HB_NO_PRAGMA_GCC_DIAGNOSTIC_ERROR NDEBUG)
target_include_directories(harfbuzz SYSTEM PUBLIC ${REBREW_SOURCES}/harfbuzz/src)
set_target_properties(harfbuzz PROPERTIES EXPORT_COMPILE_COMMANDS OFF CXX_STANDARD 17)
