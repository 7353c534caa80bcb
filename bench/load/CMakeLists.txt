file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(borough-load ${sources})
target_link_libraries(borough-load protocol base PkgConfig::jansson PkgConfig::popt Threads::Threads)
