add_executable(generate-typescript typescript.c)
target_link_libraries(generate-typescript protocol)

add_executable(generate-reference reference.c)
target_link_libraries(generate-reference protocol store)
