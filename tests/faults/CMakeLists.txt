# The tests compile this for themselves. It is declared here for the linters, and for use by hand.
add_library(faulty-disk MODULE disk.c)
target_link_libraries(faulty-disk PRIVATE PkgConfig::sqlite3 Threads::Threads)
