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

add_library(found
  found.c inhabitants.c
  import/areas.c import/buildings.c import/strands.c import/cover.c import/import.c
  import/lane_tags.c import/projection.c import/regions.c import/restrictions.c import/rivers.c
  import/road_tags.c import/roads.c import/sea.c import/stop_signs.c import/tags.c import/uses.c
  lots/lots.c lots/site.c lots/zoning.c
  osm/data.c osm/pbf_block.c osm/read.c osm/read_pbf.c osm/read_xml.c osm/source.c
  plan/layout.c plan/plan.c plan/scenery.c plan/street_names.c plan/warp.c)
target_link_libraries(found PUBLIC sim
                      PRIVATE osmpbf PkgConfig::expat PkgConfig::xxhash PkgConfig::zlib)
