add_executable(generate-typescript typescript.c)
target_link_libraries(generate-typescript protocol)
