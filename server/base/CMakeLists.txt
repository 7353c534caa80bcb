file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(base ${sources})
# Neither changes a result. Without them, gcc will not use vector instructions.
set_source_files_properties(approach.c box_index.c PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math")
target_include_directories(base PUBLIC ${PROJECT_SOURCE_DIR}/server)
target_link_libraries(base PUBLIC common Threads::Threads)
