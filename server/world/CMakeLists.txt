add_library(world check.c check_columns.c graph.c hash.c land.c roads.c table.c world.c)
target_link_libraries(world PUBLIC base schema PRIVATE PkgConfig::xxhash)
