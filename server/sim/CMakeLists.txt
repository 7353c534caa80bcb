add_library(sim midnight.c sim.c
  economy/companies.c economy/goods.c economy/labour.c
  people/homes.c people/life.c people/names.c people/person.c people/schedule.c people/schools.c
  people/vacancies.c
  roads/course.c roads/edit.c
  traffic/driving.c traffic/gridlock.c traffic/lanes.c traffic/router.c traffic/travel.c)
target_link_libraries(sim PUBLIC world)
