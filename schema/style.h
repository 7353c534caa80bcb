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

typedef struct {
    uint8_t kind;
    int8_t direction; /* 1 up, -1 down, and 0 if it is not for vehicles. */
    uint16_t width_cm;
} StyleLane;

/* The lanes that vehicles use in one direction, from the kerb outwards. */
typedef struct {
    uint8_t count;
    uint8_t kinds[DRIVE_LANES_MAX];
    int16_t side_cm[DRIVE_LANES_MAX]; /* From the road's middle to the lane's, towards the kerb. */
} DriveLanes;

typedef struct {
    size_t count;
    StyleLane items[STYLE_LANES_MAX];

    double width_m;
    double carriageway_m; /* Twice the reach of the furthest lane for vehicles. */
    bool walkable;
    DriveLanes up, down;
    DriveLanes oneway; /* Both together, all running up. */
} Style;

bool style_parse(const char *text, Style *style, Error *error);
bool style_has_lanes_of(const Style *style, const Style *other);
void style_format(Text *text, const Style *style);
/* Plain traffic lanes between sidewalks, or between verges. */
Style style_standard(int lanes_up, int lanes_down, double lane_width_m, bool sidewalks);

static inline bool lane_admits(LaneKind lane, VehicleKind vehicle)
{
    return lane == LANE_TRAFFIC || vehicle == VEHICLE_BICYCLE ||
           (lane == LANE_BUS && vehicle == VEHICLE_BUS);
}
