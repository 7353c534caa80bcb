pkg_check_modules(openssl REQUIRED IMPORTED_TARGET openssl)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(net ${sources})
target_include_directories(net PUBLIC ${PROJECT_SOURCE_DIR}/server)
target_link_libraries(net PUBLIC protocol
  PRIVATE base PkgConfig::openssl PkgConfig::sodium PkgConfig::websockets Threads::Threads)
