file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(world ${sources})
target_link_libraries(world PUBLIC base schema PRIVATE PkgConfig::jansson PkgConfig::sodium
                      PkgConfig::xxhash)
