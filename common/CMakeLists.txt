file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/(help|ini_reader)\\.c$")
add_library(common ${sources})
target_include_directories(common PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(common PUBLIC m PRIVATE PkgConfig::utf8proc)

add_library(usage help.c)
target_link_libraries(usage PUBLIC common PRIVATE PkgConfig::jansson)

add_library(ini_reader ini_reader.c)
target_link_libraries(ini_reader PUBLIC common PRIVATE PkgConfig::inih)
