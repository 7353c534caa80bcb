add_executable(borough main.c options.c output.c signals.c
  apply.c check.c new.c replay.c rules.c run.c serve.c)
target_link_libraries(borough found host PkgConfig::jansson PkgConfig::popt PkgConfig::sodium)
