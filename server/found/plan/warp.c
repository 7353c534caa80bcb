#include "found/plan/warp.h"
#include "base/luck.h"
#include "base/maths.h"

#define MEANDER_REACH_M 380.0

static Point any_direction(Luck *luck)
{
    double radians = luck_between(luck, 0, 2 * PI);
    return (Point){maths_cos(radians), maths_sin(radians)};
}

static Wave wave_new(Luck *luck, Point direction, double length_m, double slope)
{
    double radians_per_m = 2 * PI / (length_m * luck_between(luck, 0.85, 1.15));
    return (Wave){direction, radians_per_m, luck_between(luck, 0, 2 * PI), slope / radians_per_m};
}

static Point shear(const Wave *wave, Point at, double strength)
{
    double sway = maths_sin(point_dot(at, wave->direction) * wave->radians_per_m + wave->phase);
    return point_add(at,
                     point_scale(point_right(wave->direction), sway * wave->height_m * strength));
}

Warp warp_new(const Layout *layout)
{
    static const double lengths_m[WARP_WAVES] = {430, 620, 950, 1500, 2600, 4800, 9000};
    Luck luck = luck_for(layout->seed, "warp", 0, 0);
    Warp warp = {.river_m = (layout->river_y + RIVER_CELLS / 2.0) * CELL_M};
    warp.meander = wave_new(&luck, (Point){1, 0}, 1000, 0.32);
    for (int i = 0; i < WARP_WAVES; i++)
        warp.waves[i] = wave_new(&luck, any_direction(&luck), lengths_m[i], 0.15);
    warp.east = any_direction(&luck);
    return warp;
}

Point warp_point(const Warp *warp, Point cells)
{
    Point at = point_scale(cells, CELL_M);
    double from_river = (at.y - warp->river_m) / MEANDER_REACH_M;
    at = shear(&warp->meander, at, 1 / (1 + from_river * from_river));
    for (int i = 0; i < WARP_WAVES; i++)
        at = shear(&warp->waves[i], at, 1);
    return point_add((Point){point_dot(at, warp->east), point_cross(warp->east, at)}, warp->shift);
}
