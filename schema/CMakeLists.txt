add_library(enums enums.c)
target_link_libraries(enums PUBLIC common)

add_library(schema tables.c rulebook.c rule_keys.c rules.c signal_plan.c style.c)
embed(schema default_rules ${CMAKE_CURRENT_SOURCE_DIR}/default.ini)
target_link_libraries(schema PUBLIC enums PRIVATE PkgConfig::inih)
