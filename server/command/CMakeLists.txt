file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(command ${sources})
target_link_libraries(command PUBLIC commands sim PRIVATE PkgConfig::jansson)
