/* schema/style.h
 *
 * A road's cross-section, and its text: "sidewalk 2, kerb 0.1, traffic down 3.2, line 0.1, ...".
 * Lanes go from left to right, facing up the link, as for driving on the right.
 */
#pragma once
#include "common/text.h"
#include "schema/enums.h"

enum {
    LANES_MAX = 8, /* Each way. */
    DRIVE_LANES_MAX = 2 * LANES_MAX,
    STYLE_LANES_MAX = 32,
    STYLE_MAX_WIDTH_M = 85,
};

/* Sets of users: a bit for each VehicleKind, and one for walkers. */
enum {
    ACCESS_CAR = 1 << VEHICLE_CAR,
    ACCESS_LORRY = 1 << VEHICLE_LORRY,
    ACCESS_BUS = 1 << VEHICLE_BUS,
    ACCESS_BICYCLE = 1 << VEHICLE_BICYCLE,
    ACCESS_TRAM = 1 << VEHICLE_TRAM, /* Only by leg_access: a lane for buses, and rails. */
    ACCESS_FOOT = 1 << 7,
    ACCESS_MOTOR = ACCESS_CAR | ACCESS_LORRY | ACCESS_BUS,
    ACCESS_VEHICLES = ACCESS_MOTOR | ACCESS_BICYCLE,
    ACCESS_ROUTED = ACCESS_VEHICLES | ACCESS_TRAM,
    ACCESS_ALL = ACCESS_VEHICLES | ACCESS_FOOT,
};

/* Who may go somewhere, and which of those only to reach an address. */
typedef struct {
    uint8_t may, only_to_reach;
} Access;

typedef struct {
    uint8_t kind;
    int8_t direction; /* 1 up, -1 down, and 0 if it is not for vehicles. */
    uint16_t width_cm;
} StyleLane;

/* The lanes that vehicles use in one direction, from the kerb outwards. */
typedef struct {
    uint8_t count;
    uint8_t users; /* Where nobody may walk, a bicycle needs a lane of its own. */
    uint8_t kinds[DRIVE_LANES_MAX];
    int16_t side_cm[DRIVE_LANES_MAX]; /* From the road's middle to the lane's, towards the kerb. */
} DriveLanes;

typedef struct {
    size_t count;
    StyleLane items[STYLE_LANES_MAX];

    double width_m;
    double carriageway_m; /* Twice the reach of the furthest lane for vehicles. */
    bool walkable;
    bool contraflow; /* Traffic runs only up, but buses or bicycles have a lane down. */
    DriveLanes up, down;
    DriveLanes oneway; /* Both together, all running up. */
} Style;

bool style_parse(const char *text, Style *style, Error *error);
bool style_has_lanes_of(const Style *style, const Style *other);
void style_format(Text *text, const Style *style);
/* Plain traffic lanes between sidewalks, or between verges. */
Style style_standard(int lanes_up, int lanes_down, double lane_width_m, bool sidewalks);

/* Lanes of one kind with no markings, between two like edges. */
Style style_unmarked(int lanes_up, int lanes_down, StyleLane lane, StyleLane edge);

/* Whether a link with this style can only be one-way. */
static inline bool style_is_oneway(const Style *style)
{
    return style->up.count && (!style->down.count || style->contraflow);
}

static inline bool lane_is_walked(LaneKind lane)
{
    return lane == LANE_SIDEWALK || lane == LANE_SHOULDER;
}

static inline bool lane_admits(LaneKind lane, VehicleKind vehicle)
{
    return lane == LANE_TRAFFIC || vehicle == VEHICLE_BICYCLE ||
           (lane == LANE_BUS && (vehicle == VEHICLE_BUS || vehicle == VEHICLE_TRAM));
}
