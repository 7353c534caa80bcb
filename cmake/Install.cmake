# What `cmake --install` installs, in the components server, client and mpi.
include(GNUInstallDirs)

# Installs a program with the man pages and the completion that its own help yields. A cross build
# runs it in the toolchain's emulator.
function(install_program program component)
  set(manual ${PROJECT_BINARY_DIR}/manual/${program})
  file(GLOB generator CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/manual/*)
  add_custom_command(OUTPUT ${manual}/${program}
    COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/tools/manual/main.mjs ${manual}
            ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${program}>
    DEPENDS ${program} ${generator}
    COMMENT "Generating the manual of ${program}"
    VERBATIM)
  add_custom_target(${program}-manual ALL DEPENDS ${manual}/${program})

  install(TARGETS ${program} COMPONENT ${component})
  install(DIRECTORY ${manual}/man1 TYPE MAN COMPONENT ${component})
  install(FILES ${manual}/${program} COMPONENT ${component}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endfunction()

# Installs a package's copyright file. The further arguments are the LICENCE=FILE of each work that
# is compiled into the program, whose notices tools/copyright.mjs reads.
function(install_copyright program component)
  set(generator ${PROJECT_SOURCE_DIR}/tools/copyright.mjs)
  set(copyright ${PROJECT_BINARY_DIR}/copyright/${program})
  list(TRANSFORM ARGN REPLACE "^[^=]*=" "" OUTPUT_VARIABLE files)
  # Those of npm packages do not exist until the program has been built.
  list(FILTER files EXCLUDE REGEX "/node_modules/")
  add_custom_command(OUTPUT ${copyright}
    COMMAND ${NODE} ${generator} ${copyright} ${ARGN}
    DEPENDS ${program} ${generator} ${files}
    COMMENT "Generating the copyright file of ${program}"
    VERBATIM)
  add_custom_target(${program}-copyright ALL DEPENDS ${copyright})
  install(FILES ${copyright} RENAME copyright COMPONENT ${component}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${program})
endfunction()

# These two libraries are linked dynamically, but have much of their code in their headers.
find_file(MSGPACK_HEADER msgpack/pack_template.h HINTS ${msgpack_INCLUDE_DIRS} REQUIRED)
find_file(XXHASH_HEADER xxhash.h HINTS ${xxhash_INCLUDE_DIRS} REQUIRED)
install_copyright(borough-client client BSL-1.0=${MSGPACK_HEADER})
install_copyright(borough server BSL-1.0=${MSGPACK_HEADER} BSD-2-clause=${XXHASH_HEADER}
  Expat=${fileformat_proto} Expat=${osmformat_proto}
  ISC=${PROJECT_SOURCE_DIR}/node_modules/@rapideditor/country-coder/LICENSE.md
  npm=${PROJECT_BINARY_DIR}/client/web/site/licences.txt)

install_program(borough server)
install_program(borough-client client)

set(docs ${CMAKE_INSTALL_DATADIR}/doc/borough)
install(FILES README.md DESTINATION ${docs} COMPONENT server)
install(DIRECTORY docs examples scenarios DESTINATION ${docs} COMPONENT server)

# systemd looks in lib/, whatever the system calls its folder of libraries.
install(FILES packaging/borough.service DESTINATION lib/systemd/system COMPONENT server)
install(FILES packaging/borough.sysusers RENAME borough.conf DESTINATION lib/sysusers.d
        COMPONENT server)

if(TARGET borough-mpi)
  install(TARGETS borough-mpi DESTINATION lib/borough COMPONENT mpi)
  install_copyright(borough-mpi mpi)
endif()
