# The commands stand apart from the codec, so that the server's rules need no msgpack.
add_library(commands command_line.c commands.c commands_help.c commands_json.c)
target_link_libraries(commands PUBLIC enums usage PRIVATE PkgConfig::jansson)

add_library(protocol wire.c encode.c decode.c replica.c url.c)
target_link_libraries(protocol PUBLIC commands PRIVATE PkgConfig::msgpack)
