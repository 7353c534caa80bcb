add_library(base geometry.c grid.c heap.c map.c maths.c pool.c)
target_include_directories(base PUBLIC ${PROJECT_SOURCE_DIR}/server)
target_link_libraries(base PUBLIC common Threads::Threads)
