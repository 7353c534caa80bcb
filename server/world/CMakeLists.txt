add_library(world approaches.c check.c check_columns.c check_travel.c course.c graph.c hash.c land.c
  roads.c shapes.c styles.c table.c world.c
  network/chains.c network/controls.c network/junctions.c network/network.c network/turns.c)
target_link_libraries(world PUBLIC base schema PRIVATE PkgConfig::xxhash)
