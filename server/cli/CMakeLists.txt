add_executable(borough main.c options.c output.c signals.c trip_file.c
  apply.c check.c new.c replay.c rules.c run.c serve.c)
target_link_libraries(borough found host csv PkgConfig::jansson PkgConfig::popt PkgConfig::sodium)

# The same program without vector instructions, to show that they change no result.
if(BOROUGH_TESTS)
  get_target_property(sources borough SOURCES)
  get_target_property(libraries borough LINK_LIBRARIES)
  add_executable(borough-scalar ${sources} ../sim/traffic/following.c)
  target_compile_options(borough-scalar PRIVATE -fno-tree-vectorize -DBOROUGH_PLAIN_KERNEL)
  target_link_libraries(borough-scalar ${libraries})
endif()
