file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(game ${sources})
target_link_libraries(game PUBLIC command)
