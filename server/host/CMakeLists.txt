file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(host ${sources})
target_link_libraries(host PUBLIC net store view inspector PRIVATE PkgConfig::sodium PkgConfig::utf8proc)
