file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(inspector ${sources})
embed(inspector inspector_css ${CMAKE_CURRENT_SOURCE_DIR}/inspector.css)
target_link_libraries(inspector PUBLIC command PkgConfig::jansson)
