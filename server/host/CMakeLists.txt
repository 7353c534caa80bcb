add_library(host admission.c log.c saving.c server.c sessions.c town.c)
target_link_libraries(host PUBLIC net store view PRIVATE PkgConfig::sodium)
