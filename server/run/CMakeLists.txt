file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(run ${sources})
target_link_libraries(run PUBLIC sql game)
