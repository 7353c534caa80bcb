#include "client/terminal/draw/palette.h"

enum {
    BLACK,
    RED,
    GREEN,
    YELLOW,
    BLUE,
    MAGENTA,
    CYAN,
    WHITE,
};

static const struct {
    unsigned char of_256, of_8;
} numbers[COLOURS] = {
    [COLOUR_TEXT] = {253, WHITE},
    [COLOUR_MUTED] = {246, WHITE},
    [COLOUR_ACCENT] = {221, YELLOW},
    [COLOUR_LINK] = {117, CYAN},
    [COLOUR_GOOD] = {86, CYAN},
    [COLOUR_BAD] = {209, RED},
    [COLOUR_VEHICLE] = {227, YELLOW},
    [COLOUR_PANEL] = {235, BLACK},
    [COLOUR_BAR] = {237, BLUE},
    [COLOUR_LAND] = {233, BLACK},
    [COLOUR_ASPHALT] = {237, BLACK},
    [COLOUR_TUNNEL] = {239, BLUE},
    [COLOUR_RAIL] = {141, MAGENTA},
    [COLOUR_FAINT] = {240, BLUE},
    [COLOUR_BORDER] = {140, MAGENTA},
    [COLOUR_PLAYER] = {213, MAGENTA},
    [COLOUR_SITE] = {214, YELLOW},
    [COLOUR_RUIN] = {243, WHITE},

    [COLOUR_RAMP + 0] = {33, CYAN},
    [COLOUR_RAMP + 1] = {116, CYAN},
    [COLOUR_RAMP + 2] = {229, WHITE},
    [COLOUR_RAMP + 3] = {215, YELLOW},
    [COLOUR_RAMP + 4] = {202, RED},

    [COLOUR_ZONE + ZONE_HOMES] = {58, BLACK},
    [COLOUR_ZONE + ZONE_COMMERCE] = {17, BLACK},
    [COLOUR_ZONE + ZONE_INDUSTRY] = {53, BLACK},
    [COLOUR_ZONE + ZONE_FARMS] = {23, BLACK},
    [COLOUR_ZONE_INK + ZONE_HOMES] = {179, GREEN},
    [COLOUR_ZONE_INK + ZONE_COMMERCE] = {75, CYAN},
    [COLOUR_ZONE_INK + ZONE_INDUSTRY] = {176, MAGENTA},
    [COLOUR_ZONE_INK + ZONE_FARMS] = {114, YELLOW},

    [COLOUR_ROAD + ROAD_MOTORWAY] = {204, RED},
    [COLOUR_ROAD + ROAD_TRUNK] = {210, RED},
    [COLOUR_ROAD + ROAD_PRIMARY] = {215, YELLOW},
    [COLOUR_ROAD + ROAD_SECONDARY] = {223, YELLOW},
    [COLOUR_ROAD + ROAD_TERTIARY] = {255, WHITE},
    [COLOUR_ROAD + ROAD_STREET] = {250, WHITE},
    [COLOUR_ROAD + ROAD_LIVING_STREET] = {245, WHITE},
    [COLOUR_ROAD + ROAD_BUSWAY] = {69, BLUE},
    [COLOUR_ROAD + ROAD_SERVICE] = {242, WHITE},
    [COLOUR_ROAD + ROAD_PEDESTRIAN] = {188, WHITE},
    [COLOUR_ROAD + ROAD_TRACK] = {94, YELLOW},
    [COLOUR_ROAD + ROAD_CYCLEWAY] = {72, CYAN},
    [COLOUR_ROAD + ROAD_PATH] = {101, YELLOW},
    [COLOUR_ROAD + ROAD_FOOTWAY] = {144, YELLOW},
    [COLOUR_ROAD + ROAD_STEPS] = {174, RED},
    [COLOUR_ROAD + ROAD_FERRY] = {111, CYAN},

    [COLOUR_BUILDING + BUILDING_HOUSE] = {137, GREEN},
    [COLOUR_BUILDING + BUILDING_APARTMENTS] = {131, GREEN},
    [COLOUR_BUILDING + BUILDING_SHOP] = {75, CYAN},
    [COLOUR_BUILDING + BUILDING_OFFICE] = {73, CYAN},
    [COLOUR_BUILDING + BUILDING_INDUSTRY] = {103, MAGENTA},
    [COLOUR_BUILDING + BUILDING_FARM] = {107, MAGENTA},
    [COLOUR_BUILDING + BUILDING_SCHOOL] = {176, RED},
    [COLOUR_BUILDING + BUILDING_CIVIC] = {141, RED},
    [COLOUR_BUILDING + BUILDING_SHED] = {241, BLUE},
    [COLOUR_BUILDING + BUILDING_CLINIC] = {210, RED},
    [COLOUR_BUILDING + BUILDING_PORT] = {67, BLUE},
    [COLOUR_BUILDING + BUILDING_PARK] = {71, GREEN},
    [COLOUR_BUILDING + BUILDING_UNIVERSITY] = {220, YELLOW},
    [COLOUR_BUILDING + BUILDING_HOSPITAL] = {203, YELLOW},
    [COLOUR_BUILDING + BUILDING_HARBOUR] = {39, YELLOW},
    [COLOUR_BUILDING + BUILDING_DEPOT] = {208, YELLOW},
    [COLOUR_BUILDING + BUILDING_STATION] = {131, RED},
    [COLOUR_BUILDING + BUILDING_GATEWAY] = {220, YELLOW},

    [COLOUR_AREA + AREA_FIELD] = {234, BLACK},
    [COLOUR_AREA + AREA_FOREST] = {22, BLACK},
    [COLOUR_AREA + AREA_PARK] = {22, BLACK},
    [COLOUR_AREA + AREA_WATER] = {24, BLUE},
    [COLOUR_AREA + AREA_ISLAND] = {233, BLACK},
    [COLOUR_AREA + AREA_SQUARE] = {238, BLACK},
    [COLOUR_AREA + AREA_CAR_PARK] = {236, BLACK},

    [COLOUR_TEXTURE + AREA_FIELD] = {58, YELLOW},
    [COLOUR_TEXTURE + AREA_FOREST] = {28, GREEN},
    [COLOUR_TEXTURE + AREA_PARK] = {70, GREEN},
    [COLOUR_TEXTURE + AREA_WATER] = {31, CYAN},
    [COLOUR_TEXTURE + AREA_ISLAND] = {233, BLACK},
    [COLOUR_TEXTURE + AREA_SQUARE] = {244, WHITE},
    [COLOUR_TEXTURE + AREA_CAR_PARK] = {67, BLUE},

    /* All from the cube of 6 by 6 by 6. */
    [COLOUR_LINE + 0] = {160, RED},
    [COLOUR_LINE + 1] = {32, BLUE},
    [COLOUR_LINE + 2] = {34, GREEN},
    [COLOUR_LINE + 3] = {208, YELLOW},
    [COLOUR_LINE + 4] = {98, MAGENTA},
    [COLOUR_LINE + 5] = {44, CYAN},
    [COLOUR_LINE + 6] = {176, MAGENTA},
    [COLOUR_LINE + 7] = {95, RED},
    [COLOUR_LINE + 8] = {142, YELLOW},
};

int palette_number(Colour colour, int terminal_colours)
{
    return terminal_colours >= 256 ? numbers[colour].of_256 : numbers[colour].of_8;
}

static int64_t squared_distance(Colour colour, int64_t rgb)
{
    int64_t sum = 0;
    for (int part = 0, cube = numbers[colour].of_256 - 16; part < 3; part++, cube /= 6) {
        int64_t gap = (cube % 6 ? 55 + 40 * (cube % 6) : 0) - (rgb >> 8 * part & 0xff);
        sum += gap * gap;
    }
    return sum;
}

Colour palette_line(int64_t rgb)
{
    Colour best = COLOUR_LINE;
    for (Colour colour = COLOUR_LINE; colour < COLOUR_LINE + LINE_COLOURS; colour++)
        best = squared_distance(colour, rgb) < squared_distance(best, rgb) ? colour : best;
    return best;
}
