/* client/terminal/ui/actions.h
 *
 * What keys do. `which` is the position of the pressed key in its binding: for directions left,
 * down, up, right, and for pairs 0 is forward, in or faster. For a tool, a page or a prompt it is
 * the kind.
 */
#pragma once
#include "client/terminal/ui/game.h"

typedef void KeyAction(Game *game, int which);

/* actions_look.c */
KeyAction action_move, action_pan, action_zoom, action_whole_town, action_go_to, action_prompt;
KeyAction action_next_vehicle, action_incident, action_ping;
KeyAction action_pause, action_speed, action_help, action_quit;

/* actions_pages.c */
KeyAction action_inspect, action_why, action_district, action_page, action_question;

/* actions_pane.c */
KeyAction action_select, action_open, action_step, action_apply, action_follow, action_back;
KeyAction action_scroll;
/* Selects an entry of the page, and goes to its place. */
void action_select_entry(Game *game, const Sheet *sheet, int64_t id);
/* What a click on an entry of the pane does. */
void action_click_entry(Game *game, int64_t id);

/* actions_business.c */
KeyAction action_business, action_tab, action_setting, action_leave_to_manager, action_do;

/* actions_build.c */
KeyAction action_tool, action_use_tool, action_mark, action_unmark, action_kind, action_style;
KeyAction action_extent, action_value, action_direction, action_type_order;
KeyAction action_brush, action_oneway, action_bridge, action_track, action_line;
KeyAction action_undo, action_cancel;

/* actions_carry.c */
KeyAction action_pick_up, action_set_down, action_carry_to, action_put_back;

/* actions_lab.c */
KeyAction action_console, action_write_query, action_column, action_chart, action_paint;
KeyAction action_export, action_what_if, action_build_sketch, action_paint_volumes;
