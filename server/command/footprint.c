#include "command/footprint.h"
#include "world/roads.h"

/* The gap between a right of way and a building that has stepped back from it. */
#define SETBACK_M 0.5

bool footprint_find(const World *world, Point centre, double width_m, double depth_m,
                    Point corners[4], Error *error)
{
    Row link = land_nearest_street(world, centre);
    if (link == NO_ROW)
        return error_set(error, "there is no road within %.0f m", DOOR_REACH_M);

    Segment street = link_segment(world, link);
    Point along = segment_direction(street), across = point_right(along);
    double side_m = point_dot(point_sub(centre, street.a), across);
    double clear_m = world->link.right_of_way_m[link] / 2 + SETBACK_M + depth_m / 2;
    if (segment_distance(street, centre) < clear_m)
        centre = point_step(centre, across, (side_m < 0 ? -clear_m : clear_m) - side_m);
    rectangle(centre, along, width_m, depth_m, corners);

    if (!box_is_on_map(ring_box((Points){corners, 4})))
        return error_set(error, "it would be beyond the map's limit");
    Obstacle obstacle = land_obstacle(world, (Points){corners, 4});
    if (obstacle.id && obstacle.table == TABLE_area)
        return error_set(error, "it would stand in water");
    if (obstacle.id)
        return error_set(error, "%s %u is in the way", obstacle_name(obstacle), obstacle.id);
    return true;
}
