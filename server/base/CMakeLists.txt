file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(base ${sources})
target_include_directories(base PUBLIC ${PROJECT_SOURCE_DIR}/server)
target_link_libraries(base PUBLIC common Threads::Threads)
