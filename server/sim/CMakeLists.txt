add_library(sim midnight.c sim.c
  economy/companies.c economy/goods.c economy/labour.c
  people/homes.c people/life.c people/names.c people/person.c people/schedule.c people/schools.c
  people/vacancies.c
  roads/control.c roads/course.c roads/edit.c roads/reseat.c roads/reshape.c roads/roundabout.c
  roads/run.c roads/sections.c roads/strip.c
  traffic/changing.c traffic/congestion.c traffic/crossing.c traffic/events.c traffic/following.c
  traffic/gridlock.c traffic/junctions.c traffic/landmarks.c traffic/lanes.c traffic/places.c
  traffic/router.c
  traffic/vehicles.c
  travel/buses.c travel/incidents.c travel/journey.c travel/passengers.c travel/trips.c
  travel/walking.c)
# Neither changes a result. Without them, gcc will not use vector instructions.
set_source_files_properties(traffic/following.c PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math")
target_link_libraries(sim PUBLIC world)
