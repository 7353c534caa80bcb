file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(borough ${sources})
target_link_libraries(borough found export host web_assets csv ini_reader PkgConfig::jansson PkgConfig::popt PkgConfig::sodium)
if(TARGET borough-mpi)
  add_dependencies(borough borough-mpi)
endif()

# The same program without vector instructions, to show that they change no result.
if(BOROUGH_TESTS)
  get_target_property(libraries borough LINK_LIBRARIES)
  add_executable(borough-scalar $<TARGET_OBJECTS:borough> ../sim/traffic/following.c)
  target_compile_options(borough-scalar PRIVATE -fno-tree-vectorize -DBOROUGH_PLAIN_KERNEL)
  target_link_libraries(borough-scalar ${libraries})
endif()
