/* server/world/shapes.h
 *
 * What a node looks like. With two links it is a curve, and with more a junction that trims them.
 * Each depends only on the node and its own links, and is worked out again only when those change.
 * All of this needs the graph to be up to date.
 */
#pragma once
#include "world/world.h"

/* An arc tangent to both of a node's links. It starts on the one with the lower id. */
typedef struct {
    Point centre;
    double radius_m;           /* As asked, or less to fit half of the shorter link. */
    double start_rad, end_rad; /* From the centre, anticlockwise from east. */
    int direction;             /* 1 anticlockwise, -1 clockwise. */
    double offset_m;           /* By which it shortens each link. */
    int segments;              /* To draw it with. */
} Curve;

/* False unless the node has two links, which neither run straight on nor double back. */
bool node_curve(const World *world, Row node, Curve *curve);
/* 0 gives its start and 1 its end. */
Point curve_point(const Curve *curve, double share);

/* On the middle of a link, round its curves, facing its to_node. */
Pose link_pose(const World *world, Row link, double along_m);

/* Appends the middle of a link, from the middle of one end's curve to that of the other's. */
void link_course(const World *world, Row link, PointList *course);

typedef VEC(Arm) ArmList;

/* Replaces `arms` with the node's, anticlockwise from east. */
void node_ordered_arms(const World *world, Row node, ArmList *arms);
/* A number from 0 to 4 that rises anticlockwise from east, as the angle does. */
double turn_from_east(Point direction);

/* Sets the link trims of the nodes that have changed. Returns how many those were. */
size_t shapes_update(World *world);
