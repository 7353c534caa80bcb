#include "sim/travel/passengers.h"

RidePlan passenger_plan(const World *world, Point from, Point to)
{
    (void)world, (void)from, (void)to;
    return (RidePlan){0, 0, INFINITY};
}

void passenger_begin(World *world, Row person, RidePlan plan)
{
    (void)world, (void)person, (void)plan;
}

bool passenger_reach_stop(World *world, Row person)
{
    (void)world, (void)person;
    return false;
}

void passenger_forget(World *world, Row person)
{
    (void)world, (void)person;
}

void passenger_walk_on(Router *router, World *world, Row person, Point from)
{
    (void)router, (void)world, (void)person, (void)from;
}

void passengers_leave_run(Router *router, World *world, Row run, Point at)
{
    (void)router, (void)world, (void)run, (void)at;
}

void passengers_leave_course(Router *router, World *world, Row course)
{
    (void)router, (void)world, (void)course;
}
