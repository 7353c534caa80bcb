add_library(common error.c memory.c text.c)
target_include_directories(common PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(common PUBLIC m PRIVATE PkgConfig::utf8proc)
