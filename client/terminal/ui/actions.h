/* client/terminal/ui/actions.h
 *
 * What keys do. `which` is the position of the pressed key in its binding: for directions left,
 * down, up, right, and for pairs 0 is forward, in or faster.
 */
#pragma once
#include "client/terminal/ui/game.h"

typedef void KeyAction(Game *game, int which);

KeyAction action_move, action_pan, action_zoom, action_whole_town, action_go_to;
KeyAction action_inspect, action_next_vehicle, action_incident;
KeyAction action_select_link, action_scroll_card, action_follow, action_card_back;
KeyAction action_road, action_building, action_bus_line, action_demolish;
KeyAction action_use_tool, action_mark, action_unmark, action_kind;
KeyAction action_style, action_oneway, action_bridge;
KeyAction action_chat, action_order, action_pause, action_speed;
KeyAction action_cancel, action_help, action_quit;
