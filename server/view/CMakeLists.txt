add_library(view card.c card_person.c card_places.c card_roads.c card_traffic.c channel.c
  incidents.c junctions.c map_layers.c panels.c tracks.c viewer.c views.c walkers.c)
target_link_libraries(view PUBLIC protocol sim)
