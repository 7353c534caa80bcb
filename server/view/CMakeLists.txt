file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(view ${sources})
target_link_libraries(view PUBLIC protocol game PRIVATE PkgConfig::utf8proc)
