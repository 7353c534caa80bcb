file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(store ${sources})
target_link_libraries(store PUBLIC command found
  PRIVATE protocol PkgConfig::jansson PkgConfig::sodium PkgConfig::sqlite3 PkgConfig::zstd Threads::Threads)
