add_executable(borough-client
  interrupt.c main.c options.c send.c watch.c
  draw/camera.c draw/canvas.c draw/lines.c draw/map.c draw/paint.c draw/palette.c draw/terminal.c
  net/connection.c net/identity.c net/link.c net/session.c
  ui/actions.c ui/card.c ui/chat.c ui/completion.c ui/cursor.c ui/editor.c ui/help.c ui/keys.c
  ui/orders.c ui/pick.c ui/play.c ui/prompt.c ui/screen.c ui/status.c ui/tool.c)
target_link_libraries(borough-client PRIVATE protocol PkgConfig::jansson PkgConfig::ncursesw
                      PkgConfig::popt PkgConfig::sodium PkgConfig::websockets)
