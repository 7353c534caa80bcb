file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/mpi/[^/]*$")
add_library(lab ${sources})
target_link_libraries(lab PUBLIC run found export
  PRIVATE ${CMAKE_DL_LIBS} ini_reader PkgConfig::sodium PkgConfig::sqlite3)

foreach(name first_steps first_company bread_shortage rush_hour outbreak boom_town)
  embed(lab scenario_${name} ${PROJECT_SOURCE_DIR}/scenarios/${name}.ini)
endforeach()

# Loaded only under mpirun, so that `borough` itself needs no MPI.
pkg_check_modules(mpi QUIET IMPORTED_TARGET ompi-c)
if(mpi_FOUND)
  add_library(borough-mpi MODULE mpi/module.c)
  set_target_properties(borough-mpi PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(borough-mpi PRIVATE ${PROJECT_SOURCE_DIR}/server)
  target_link_libraries(borough-mpi PRIVATE PkgConfig::mpi)
endif()
