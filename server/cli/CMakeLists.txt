add_executable(borough main.c options.c output.c signals.c trip_file.c
  apply.c check.c new.c replay.c rules.c run.c serve.c)
target_link_libraries(borough found host csv PkgConfig::jansson PkgConfig::popt PkgConfig::sodium)
