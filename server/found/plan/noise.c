#include "found/plan/noise.h"
#include "base/map.h"
#include "base/maths.h"
#include <string.h>

Noise noise_new(int64_t seed, const char *purpose, double size_m)
{
    return (Noise){luck_for(seed, purpose, 0, 0).state, size_m};
}

Noise noise_scaled(Noise noise, double factor)
{
    return (Noise){luck_mix(noise.key + 1), noise.size_m * factor};
}

static inline uint64_t hash_at(Noise noise, int x, int y)
{
    return luck_mix(noise.key + map_key((uint32_t)x, (uint32_t)y) * 0x9E3779B97F4A7C15u);
}

/* Both values of a pair, worked out at once. */
typedef double Pair __attribute__((vector_size(2 * sizeof(double))));

/* How a pair rises through a corner of the lattice. */
typedef struct {
    Pair east, north;
} Slope;

static inline Slope slope_at(Noise noise, double x, double y)
{
    uint64_t bits = hash_at(noise, (int)x, (int)y);
    return (Slope){(Pair){(int16_t)bits, (int16_t)(bits >> 32)} / 32768,
                   (Pair){(int16_t)(bits >> 16), (int16_t)(bits >> 48)} / 32768};
}

static inline Pair rise(Slope slope, double east, double north)
{
    return slope.east * east + slope.north * north;
}

static inline Pair blend(Pair from, Pair to, double share)
{
    return from + (to - from) * (share * share * (3 - 2 * share));
}

void noise_pairs(Noise noise, Points points, Point *pairs)
{
    /* The noise is 0 at the lattice's corners, so no two patterns may share them. */
    Point shift = {(double)(noise.key & 255) / 256, (double)(noise.key >> 8 & 255) / 256};
    double x = INFINITY, y = INFINITY;
    Slope south_west = {0}, south_east = {0}, north_west = {0}, north_east = {0};
    for (size_t i = 0; i < points.count; i++) {
        Point at = points.items[i];
        double u = at.x / noise.size_m + shift.x, v = at.y / noise.size_m + shift.y;
        if (u < x || u >= x + 1 || v < y || v >= y + 1) {
            x = floor(u);
            y = floor(v);
            south_west = slope_at(noise, x, y);
            south_east = slope_at(noise, x + 1, y);
            north_west = slope_at(noise, x, y + 1);
            north_east = slope_at(noise, x + 1, y + 1);
        }
        u -= x;
        v -= y;
        Pair pair = blend(blend(rise(south_west, u, v), rise(south_east, u - 1, v), u),
                          blend(rise(north_west, u, v - 1), rise(north_east, u - 1, v - 1), u), v);
        pairs[i] = (Point){pair[0], pair[1]};
    }
}

Point noise_pair(Noise noise, Point at)
{
    Point pair;
    noise_pairs(noise, (Points){&at, 1}, &pair);
    return pair;
}

void noise_roughs(Noise noise, Points points, int octaves, double *sums)
{
    Point pairs[points.count];
    double height = 1;
    memset(sums, 0, points.count * sizeof *sums);
    for (int octave = 0; octave < octaves; octave++) {
        noise_pairs(noise, points, pairs);
        for (size_t i = 0; i < points.count; i++)
            sums[i] += height * pairs[i].x;
        noise = noise_scaled(noise, 0.45);
        height *= 0.5;
    }
}

double noise_rough(Noise noise, Point at, int octaves)
{
    double sum;
    noise_roughs(noise, (Points){&at, 1}, octaves, &sum);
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
