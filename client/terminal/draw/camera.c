#include "client/terminal/draw/camera.h"
#include <math.h>
#include <string.h>

static const double zooms_m_per_dot[] = {
    0.5, 1, 2, STREET_M_PER_DOT, 5, 8, 12, 20, 30, 50, 80, 125, 200, 400, 1000, 2500, 6000};

static double clamp(double value, double least, double most)
{
    return fmin(fmax(value, least), most);
}

Point camera_dots(const Camera *camera, Point place)
{
    double scale = camera->m_per_dot;
    double left = floor(camera->centre.x / scale / CELL_DOTS_X) - floor(camera->box.width / 2.0);
    double top = floor(-camera->centre.y / scale / CELL_DOTS_Y) - floor(camera->box.height / 2.0);
    return (Point){place.x / scale - left * CELL_DOTS_X, -place.y / scale - top * CELL_DOTS_Y};
}

Spot camera_spot(const Camera *camera, Point place)
{
    Point dots = camera_dots(camera, place);
    return (Spot){(int)clamp(floor(dots.x / CELL_DOTS_X), -1e8, 1e8),
                  (int)clamp(floor(dots.y / CELL_DOTS_Y), -1e8, 1e8)};
}

Point camera_place(const Camera *camera, Spot spot)
{
    Point origin = camera_dots(camera, (Point){0, 0});
    Point place = {((spot.column + 0.5) * CELL_DOTS_X - origin.x) * camera->m_per_dot,
                   (origin.y - (spot.row + 0.5) * CELL_DOTS_Y) * camera->m_per_dot};
    return camera_step(camera, place, 0, 0);
}

bool camera_shows(const Camera *camera, Spot spot)
{
    return spot.column >= 0 && spot.column < camera->box.width && spot.row >= 0 &&
           spot.row < camera->box.height;
}

bool camera_equal(const Camera *a, const Camera *b)
{
    return memcmp(&a->box, &b->box, sizeof a->box) == 0 && a->centre.x == b->centre.x &&
           a->centre.y == b->centre.y && a->m_per_dot == b->m_per_dot;
}

Point camera_step(const Camera *camera, Point place, int columns, int rows)
{
    return (Point){
        clamp(place.x + camera->m_per_dot * CELL_DOTS_X * columns, -MAP_LIMIT_M, MAP_LIMIT_M),
        clamp(place.y - camera->m_per_dot * CELL_DOTS_Y * rows, -MAP_LIMIT_M, MAP_LIMIT_M)};
}

ViewMessage camera_view(const Camera *camera)
{
    int columns = camera->box.width / 2 + 8, rows = camera->box.height / 2 + 4;
    Point south_west = camera_step(camera, camera->centre, -columns, rows);
    Point north_east = camera_step(camera, camera->centre, columns, -rows);
    return (ViewMessage){south_west.x, south_west.y, north_east.x, north_east.y, camera->m_per_dot};
}

/* How far a position lies outside the middle of a length. */
static int overshoot(int position, int length)
{
    int margin = length / 6, last = length - 1 - margin;
    return position < margin ? position - margin : position > last ? position - last : 0;
}

void camera_reveal(Camera *camera, Point place)
{
    Spot spot = camera_spot(camera, place);
    camera->centre = camera_step(camera, camera->centre, overshoot(spot.column, camera->box.width),
                                 overshoot(spot.row, camera->box.height));
}

void camera_zoom(Camera *camera, bool in, Point anchor)
{
    double now = camera->m_per_dot, next = now;
    for (size_t i = 0; i < COUNT_OF(zooms_m_per_dot); i++) {
        double zoom = zooms_m_per_dot[i];
        if (in ? zoom < now : zoom > now && next == now)
            next = zoom;
    }
    camera->centre = (Point){anchor.x + (camera->centre.x - anchor.x) * next / now,
                             anchor.y + (camera->centre.y - anchor.y) * next / now};
    camera->m_per_dot = next;
}

void camera_fit(Camera *camera, Point south_west, Point north_east)
{
    double across = (north_east.x - south_west.x) / fmax(1, camera->box.width - 2) / CELL_DOTS_X;
    double down = (north_east.y - south_west.y) / fmax(1, camera->box.height - 2) / CELL_DOTS_Y;
    camera->m_per_dot = fmax(1, ceil(fmax(across, down)));
    camera->centre = (Point){(south_west.x + north_east.x) / 2, (south_west.y + north_east.y) / 2};
}
