pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(unit-tests ${sources})
target_link_libraries(unit-tests found host PkgConfig::criterion)
target_link_options(unit-tests PRIVATE LINKER:--wrap=terrain_new) # See shared_terrain.c.
embed(unit-tests command_lines_json ${PROJECT_SOURCE_DIR}/tests/command_lines.json)
