add_library(enums enums.c)
target_link_libraries(enums PUBLIC common)

set(rules clock people plans economy shopping entrepreneurs land property travel journeys transit feeds cars records outside rail game stewards deals disease shocks air)
list(TRANSFORM rules REPLACE ".+" ${CMAKE_CURRENT_SOURCE_DIR}/rules/\\0.ini)
add_custom_command(OUTPUT default.ini COMMAND ${CMAKE_COMMAND} -E cat ${rules} > default.ini
                   DEPENDS ${rules})

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX /enums.c$)
add_library(schema ${sources})
embed(schema default_rules ${CMAKE_CURRENT_BINARY_DIR}/default.ini)
file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
foreach(file IN LISTS migrations)
  cmake_path(GET file STEM format)
  embed(schema migration_${format} ${file})
endforeach()
target_link_libraries(schema PUBLIC enums PRIVATE csv ini_reader)
