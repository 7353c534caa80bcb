file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(found ${sources})
target_link_libraries(found PUBLIC sim world)
