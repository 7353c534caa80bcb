add_library(net access.c http.c listener.c net.c socket.c)
target_include_directories(net PUBLIC ${PROJECT_SOURCE_DIR}/server)
target_link_libraries(net PUBLIC protocol
  PRIVATE web_assets PkgConfig::sodium PkgConfig::websockets Threads::Threads)
