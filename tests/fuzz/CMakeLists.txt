# Each file of targets/ is a libFuzzer program. bench/fuzz builds and runs them.
set(server ${PROJECT_SOURCE_DIR}/server)
add_library(fuzzing fuzzing.c ${server}/cli/config.c ${server}/cli/options.c
            ${server}/cli/output.c ${server}/cli/trip_file.c
            ${server}/host/relay/messages.c ${server}/host/relay/options.c)
target_link_libraries(fuzzing PUBLIC export lab view ini_reader PkgConfig::popt PkgConfig::sqlite3)

add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS targets/*.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz-${name} ${source})
  target_link_libraries(fuzz-${name} fuzzing)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz-${name})
endforeach()
