#include "sim/people/biography.h"

void biography_note(World *world, Row person, LifeEventKind kind, Id other, const char *name)
{
    if (world_tick(world) == 0)
        return;
    LifeEventTable *event = &world->life_event;
    Row row = table_add(&event->rows);
    event->day[row] = world_day(world);
    event->person[row] = world->person.rows.id[person];
    event->age[row] = world->person.age[person];
    event->kind[row] = (uint8_t)kind;
    event->other[row] = other;
    event->name[row] = table_store_text(&event->rows, name);
}

void biography_note_with(World *world, Row person, LifeEventKind kind, Row other)
{
    biography_note(world, person, kind, world->person.rows.id[other],
                   text_of(world, person, name, other));
}
