add_library(store database.c journal.c keeper.c layout.c rows_read.c rows_write.c save.c
  save_create.c)
target_link_libraries(store PUBLIC command
  PRIVATE PkgConfig::jansson PkgConfig::sodium PkgConfig::sqlite3)
