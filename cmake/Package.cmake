# The Debian packages that scripts/package makes: one for each component of Install.cmake.
set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "multiplayer city simulation")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION misc)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
if(DEFINED ENV{DEBEMAIL})
  string(STRIP "$ENV{DEBFULLNAME} <$ENV{DEBEMAIL}>" CPACK_PACKAGE_CONTACT)
else()
  set(CPACK_PACKAGE_CONTACT unspecified)
endif()

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME borough)
set(CPACK_DEBIAN_SERVER_DESCRIPTION [[
The server, with the web client, rules and scenarios built in. It founds
towns on real or generated maps, hosts them for players, and keeps each in
one SQLite file. Its systemd service is off until you enable it.]])
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS "systemd-standalone-sysusers | systemd | systemd-sysusers")
set(CPACK_DEBIAN_SERVER_PACKAGE_RECOMMENDS fonts-dejavu-core)
set(CPACK_DEBIAN_SERVER_PACKAGE_SUGGESTS "borough-client, borough-mpi, redis-server, sqlite3")
file(GLOB CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/debian/*)

set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME borough-client)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION [[
The terminal client. It joins a town by its link and plays full screen, or
gives commands from a script.]])
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS ca-certificates)

set(CPACK_DEBIAN_MPI_PACKAGE_NAME borough-mpi)
set(CPACK_DEBIAN_MPI_DESCRIPTION [[
The module that spreads a sweep of experiments over the ranks of mpirun.
Neither playing nor a sweep on one machine needs it.]])
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "borough (= ${PROJECT_VERSION}), openmpi-bin")

set(CPACK_COMPONENTS_ALL server client)
if(TARGET borough-mpi)
  list(APPEND CPACK_COMPONENTS_ALL mpi)
endif()

# Only the packages have these: a plain install must not replace a host's settings in /etc.
install(FILES packaging/serve.ini DESTINATION /etc/borough COMPONENT server EXCLUDE_FROM_ALL)
add_custom_command(OUTPUT changelog.gz
  COMMAND ${GZIP} -9nc ${PROJECT_SOURCE_DIR}/CHANGELOG.md > changelog.gz
  DEPENDS CHANGELOG.md)
add_custom_target(changelog ALL DEPENDS changelog.gz)
foreach(component IN LISTS CPACK_COMPONENTS_ALL)
  string(TOUPPER ${component} upper)
  install(FILES ${PROJECT_BINARY_DIR}/changelog.gz COMPONENT ${component} EXCLUDE_FROM_ALL
          DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${CPACK_DEBIAN_${upper}_PACKAGE_NAME})
endforeach()

include(CPack)
