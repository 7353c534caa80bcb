add_library(command buildings.c command.c links.c nodes.c road_styles.c roads.c session.c travel.c)
target_link_libraries(command PUBLIC commands sim)
