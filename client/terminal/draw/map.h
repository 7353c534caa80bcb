/* client/terminal/draw/map.h
 *
 * Draws the replica. A picture is map_begin, any marks on `picture`, map_paint,
 * then any glyphs. The scenery is kept until it or the camera changes. A zeroed Map is ready.
 */
#pragma once
#include "client/terminal/draw/canvas.h"
#include "protocol/replica.h"

typedef struct {
    Canvas scenery;
    uint64_t scenery_revision;
    Canvas picture;
} Map;

void map_begin(Map *map, const Camera *camera, const Replica *replica);
/* Marks a building or a road, if it is in the replica. */
void map_highlight(Map *map, const Replica *replica, Subject subject, int64_t id, Colour ink);
/* Puts the canvas on the screen, with the traffic as it is at the tick. */
void map_paint(Map *map, const Replica *replica, double tick);
void map_glyph(const Map *map, Point place, wchar_t glyph, Colour ink);
/* Shows the cursor, leaving any vehicle under it in sight. */
void map_cursor(const Map *map, Point place);
void map_free(Map *map);
