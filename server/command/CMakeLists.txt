add_library(command buildings.c command.c roads.c session.c travel.c)
target_link_libraries(command PUBLIC commands sim)
