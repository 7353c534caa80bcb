#include "found/plan/noise.h"
#include "base/map.h"
#include "base/maths.h"

Noise noise_new(int64_t seed, const char *purpose, double size_m)
{
    return (Noise){luck_for(seed, purpose, 0, 0).state, size_m};
}

Noise noise_scaled(Noise noise, double factor)
{
    return (Noise){luck_mix(noise.key + 1), noise.size_m * factor};
}

static uint64_t hash_at(Noise noise, int x, int y)
{
    return luck_mix(noise.key + map_key((uint32_t)x, (uint32_t)y) * 0x9E3779B97F4A7C15u);
}

/* Two slopes through a corner of the lattice, at an offset from it. */
static Point slopes(uint64_t bits, double x, double y)
{
    return (Point){((int16_t)bits * x + (int16_t)(bits >> 16) * y) / 32768,
                   ((int16_t)(bits >> 32) * x + (int16_t)(bits >> 48) * y) / 32768};
}

static Point blend(Point from, Point to, double share)
{
    return segment_at((Segment){from, to}, share * share * (3 - 2 * share));
}

Point noise_pair(Noise noise, Point at)
{
    /* The noise is 0 at the lattice's corners, so no two patterns may share them. */
    double u = at.x / noise.size_m + (double)(noise.key & 255) / 256;
    double v = at.y / noise.size_m + (double)(noise.key >> 8 & 255) / 256;
    int x = (int)floor(u), y = (int)floor(v);
    u -= x;
    v -= y;
    return blend(
        blend(slopes(hash_at(noise, x, y), u, v), slopes(hash_at(noise, x + 1, y), u - 1, v), u),
        blend(slopes(hash_at(noise, x, y + 1), u, v - 1),
              slopes(hash_at(noise, x + 1, y + 1), u - 1, v - 1), u),
        v);
}

double noise_rough(Noise noise, Point at, int octaves)
{
    double sum = 0, height = 1;
    for (int i = 0; i < octaves; i++) {
        sum += height * noise_pair(noise, at).x;
        noise = noise_scaled(noise, 0.45);
        height *= 0.5;
    }
    return sum;
}

Cell noise_cell(Noise noise, int x, int y)
{
    Cell cell = {.x = x, .y = y, .luck = {hash_at(noise, x, y)}};
    cell.site.x = (x + luck_between(&cell.luck, 0.15, 0.85)) * noise.size_m;
    cell.site.y = (y + luck_between(&cell.luck, 0.15, 0.85)) * noise.size_m;
    return cell;
}

Cell noise_cell_at(Noise noise, Point at)
{
    int x = (int)floor(at.x / noise.size_m), y = (int)floor(at.y / noise.size_m);
    Cell nearest = noise_cell(noise, x, y);
    for (int i = 0; i < 9; i++) {
        Cell cell = noise_cell(noise, x + i % 3 - 1, y + i / 3 - 1);
        if (point_distance(cell.site, at) < point_distance(nearest.site, at))
            nearest = cell;
    }
    return nearest;
}

Point point_turned(Point point, double radians)
{
    return point_step(point_scale(point, maths_cos(radians)), point_right(point),
                      -maths_sin(radians));
}

Point point_unit(Point point)
{
    return segment_direction((Segment){{0, 0}, point});
}
