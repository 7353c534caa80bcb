/* client/terminal/draw/palette.h
 *
 * Every colour, named by its use. Nothing may rely on colour alone: a terminal may have none.
 */
#pragma once
#include "schema/enums.h"
#include <stdint.h>

enum {
    RAMP_STEPS = 5,
    LINE_COLOURS = 9,
};

typedef enum {
    COLOUR_TEXT,
    COLOUR_MUTED,
    COLOUR_ACCENT,
    COLOUR_LINK,
    COLOUR_GOOD,
    COLOUR_BAD,
    COLOUR_VEHICLE,
    COLOUR_PANEL,
    COLOUR_BAR,
    COLOUR_LAND,
    COLOUR_ASPHALT,
    COLOUR_TUNNEL,
    COLOUR_RAIL,
    COLOUR_FAINT,
    COLOUR_BORDER,
    COLOUR_PLAYER,
    COLOUR_SITE,
    COLOUR_RUIN,
    /* Each of these starts a run, in the order of its kinds. */
    COLOUR_RAMP, /* From calm to alarming. */
    COLOUR_ZONE = COLOUR_RAMP + RAMP_STEPS,
    COLOUR_ZONE_INK = COLOUR_ZONE + ZONES,
    COLOUR_ROAD = COLOUR_ZONE_INK + ZONES,
    COLOUR_BUILDING = COLOUR_ROAD + ROAD_KINDS,
    COLOUR_AREA = COLOUR_BUILDING + BUILDING_KINDS,
    COLOUR_TEXTURE = COLOUR_AREA + AREA_KINDS,
    COLOUR_LINE = COLOUR_TEXTURE + AREA_KINDS,
    COLOURS = COLOUR_LINE + LINE_COLOURS,
} Colour;

typedef struct {
    Colour ink, ground;
    bool bold, reverse, underline;
} Style;

#define STYLE(ink_colour, ground_colour, ...)                                                      \
    ((Style){.ink = (ink_colour), .ground = (ground_colour), __VA_ARGS__})

/* The colour's number on a terminal that has this many. */
int palette_number(Colour colour, int terminal_colours);
/* The nearest to a line's own 0xRRGGBB. */
Colour palette_line(int64_t rgb);
