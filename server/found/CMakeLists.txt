# The PBF decoder is generated from the format's own definitions, which Debian ships as
# documentation of libosmpbf-dev, one of them gzipped.
find_program(PROTOC_C protoc-c REQUIRED)
foreach(name fileformat osmformat)
  find_file(${name}_proto NAMES ${name}.proto ${name}.proto.gz
            PATHS /usr/share/doc/libosmpbf-dev PATH_SUFFIXES osmpbf REQUIRED)
  add_custom_command(
    OUTPUT ${name}.pb-c.c ${name}.pb-c.h
    COMMAND gzip --decompress --force --stdout ${${name}_proto} > ${name}.proto
    COMMAND ${PROTOC_C} --c_out=. ${name}.proto
    DEPENDS ${${name}_proto})
endforeach()
add_library(osmpbf fileformat.pb-c.c osmformat.pb-c.c)
target_include_directories(osmpbf SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(osmpbf PRIVATE -Wno-missing-braces)
target_link_libraries(osmpbf PUBLIC PkgConfig::protobuf-c)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(found ${sources})

# The borders of the lands that drive on the left come from an npm package.
set(lands ${CMAKE_CURRENT_BINARY_DIR}/left_hand_lands.bin)
set(lands_writer ${PROJECT_SOURCE_DIR}/tools/left_hand_lands.mjs)
add_custom_command(OUTPUT ${lands}
  COMMAND ${NODE} ${lands_writer} ${lands}
  DEPENDS ${lands_writer} ${PROJECT_BINARY_DIR}/client/web/packages.stamp
  VERBATIM)
add_library(left_hand_lands STATIC)
add_dependencies(left_hand_lands web_packages)
embed(left_hand_lands left_hand_lands ${lands})
target_link_libraries(found PUBLIC command
                      PRIVATE left_hand_lands osmpbf PkgConfig::expat PkgConfig::xxhash PkgConfig::zip
                              PkgConfig::zlib)
