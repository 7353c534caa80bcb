pkg_check_modules(hiredis REQUIRED IMPORTED_TARGET hiredis)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(host ${sources})
target_link_libraries(host PUBLIC net lab view inspector
  PRIVATE PkgConfig::hiredis PkgConfig::jansson PkgConfig::sodium PkgConfig::utf8proc)
