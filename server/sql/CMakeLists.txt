file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(sql ${sources})
target_link_libraries(sql PUBLIC store PkgConfig::jansson PRIVATE csv PkgConfig::sodium PkgConfig::sqlite3)
