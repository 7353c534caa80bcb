pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)
pkg_check_modules(geos REQUIRED IMPORTED_TARGET geos>=3.11)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(export ${sources})
target_link_libraries(export PUBLIC sim
                      PRIVATE found PkgConfig::cairo PkgConfig::fontconfig PkgConfig::geos PkgConfig::jansson
                              PkgConfig::xxhash PkgConfig::zip csv m)
