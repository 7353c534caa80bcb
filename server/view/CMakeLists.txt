add_library(view card.c card_person.c card_places.c channel.c map_layers.c panels.c tracks.c
  viewer.c views.c)
target_link_libraries(view PUBLIC protocol sim)
