# Each C file here is a program, bench-NAME, that one of the scripts builds and runs.
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(bench-${name} ${source})
  target_link_libraries(bench-${name} store game)
endforeach()
target_sources(bench-routes PRIVATE ${PROJECT_SOURCE_DIR}/tests/unit/route_audit.c)
target_sources(bench-transit PRIVATE ${PROJECT_SOURCE_DIR}/tests/unit/time_expanded.c)

add_subdirectory(load)
