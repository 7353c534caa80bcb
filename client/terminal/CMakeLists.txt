pkg_check_modules(libcrypto REQUIRED IMPORTED_TARGET libcrypto)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(borough-client ${sources})
target_link_libraries(borough-client PRIVATE protocol csv PkgConfig::jansson PkgConfig::ncursesw
                      PkgConfig::libcrypto PkgConfig::popt PkgConfig::sodium PkgConfig::websockets)
