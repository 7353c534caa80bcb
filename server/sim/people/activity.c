#include "sim/people/activity.h"
#include "world/walks.h"

Row walk_of(const World *world, Row person)
{
    if (world->person.activity[person] != ACTIVITY_WALKING)
        return NO_ROW;
    return table_find(&world->walk.rows, map_get(&world->walk_ids, world->person.rows.id[person]));
}

void walk_remove(World *world, Row person)
{
    Row walk = walk_of(world, person);
    if (walk != NO_ROW)
        walk_delete(world, walk);
}

void activity_begin(World *world, Row person, Activity activity, Id place)
{
    walk_remove(world, person);
    world->person.activity[person] = (uint8_t)activity;
    world->person.place[person] = place;
    world->person.since_tick[person] = world_tick(world);
    world->person.until_tick[person] = 0;
}

void activity_end_at(World *world, Row person, int64_t tick)
{
    if (tick <= world_tick(world))
        tick = world_tick(world) + 1;
    world->person.until_tick[person] = tick;
    heap_push(&world->agenda, (uint64_t)tick, world->person.rows.id[person]);
}
