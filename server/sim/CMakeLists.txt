file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(sim ${sources})
# Neither changes a result. Without them, gcc will not use vector instructions.
set_source_files_properties(traffic/following.c PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math"
                            SKIP_PRECOMPILE_HEADERS ON)
target_link_libraries(sim PUBLIC world)
