/* client/terminal/draw/map.h
 *
 * Draws the replica. A picture is map_begin, any marks on `picture`, map_paint,
 * then any glyphs. The scenery is kept until it or the camera changes. A zeroed Map is ready.
 */
#pragma once
#include "client/terminal/draw/scenery.h"

#define BRAILLE L'\u2800'

typedef struct {
    Canvas scenery;
    uint64_t scenery_revision;
    Look look;
    Canvas picture;
} Map;

void map_begin(Map *map, const Camera *camera, const Replica *replica, Look look);
/* Marks a building or a road, if it is in the replica. */
void map_highlight(Map *map, const Replica *replica, Subject subject, int64_t id, Colour ink);
/* One line's course, and those of all as the look has them. */
void map_draw_line(Canvas *canvas, const Replica *replica, int64_t line, Brush brush);
void map_draw_lines(Map *map, const Replica *replica);
/* Puts the canvas on the screen. */
void map_paint(const Map *map);
/* Crossings, barriers and the names of places. */
void map_paint_streets(const Map *map, const Replica *replica);
/* Vehicles, walkers, signals and drones, as they are at the tick. */
void map_paint_rail(const Map *map, const Replica *replica, double tick);
void map_paint_traffic(const Map *map, const Replica *replica, double tick);
/* And ferries. */
void map_paint_stops(const Map *map, const Replica *replica);
void map_paint_petitions(const Map *map, const Replica *replica);
void map_paint_outbreak(const Map *map, const Replica *replica);
/* A held person hangs under the holder's cursor, and is drawn nowhere else. */
void map_paint_held(const Map *map, const HeldRow *held, Point holder);
bool map_is_held(const Replica *replica, int64_t person);
/* NULL if the player holds nobody. */
const HeldRow *map_held_by(const Replica *replica, const char *player);
/* Names of districts, great works, pings, and the cursors of all players but `own_id`. */
void map_paint_markers(const Map *map, const Replica *replica, int64_t own_id);
/* The flows of goods on the open page, as marks on the picture; */
void map_draw_flows(Map *map, const Replica *replica);
/* and their heads, its numbered premises, and players' companies, this player's standing out. */
void map_paint_business(const Map *map, const Replica *replica, const char *player);
/* The layer's legend and a scale bar, along the top row. */
void map_paint_legend(const Map *map, const Replica *replica);
/* Starts that many columns from the place, or as near as fits. */
void map_label(const Map *map, Point place, int columns, const char *text, Style style);
/* Stands for a step of the ramp where there are too few colours. */
wchar_t map_ramp_glyph(int step);
void map_glyph(const Map *map, Point place, wchar_t glyph, Colour ink);
/* Shows the cursor, leaving any vehicle under it in sight. */
void map_cursor(const Map *map, Point place);
void map_free(Map *map);
