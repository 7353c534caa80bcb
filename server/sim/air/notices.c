#include "sim/air/notices.h"
#include <string.h>

enum {
    HISTORY_PER_TICK = 100
};

static size_t keep_word(Air *air, const char *word)
{
    size_t at = air->words.count, size = strlen(word) + 1;
    vec_resize(&air->words, at + size);
    memcpy(air->words.items + at, word, size);
    return at;
}

static Callsign party(const Air *air, const Announcement *announcement, size_t side)
{
    return (Callsign){announcement->pilots[side], air->words.items + announcement->owners[side],
                      air->words.items + announcement->names[side]};
}

static void record(World *world, const Announcement *announcement)
{
    AirEventTable *history = &world->air_event;
    const AirEvent *event = &announcement->event;
    Row row = table_add(&history->rows);
    history->tick[row] = event->tick;
    history->kind[row] = (uint8_t)event->kind;
    history->first[row] = event->agents[0];
    history->second[row] = event->agents[1];
    history->first_name[row] =
        table_store_text(&history->rows, party(&world->air, announcement, 0).name);
    history->second_name[row] =
        table_store_text(&history->rows, party(&world->air, announcement, 1).name);
    history->time_s[row] = event->time_s;
    history->distance_m[row] = event->distance_m;
    history->x_m[row] = event->at.x;
    history->y_m[row] = event->at.y;
    history->z_m[row] = event->at.z;
}

static void announce(World *world, AirEvent event, Id encounter)
{
    Air *air = &world->air;
    Announcement announcement = {.event = event, .encounter = encounter};
    for (size_t side = 0; side < 2; side++) {
        Callsign callsign =
            event.agents[side]
                ? agent_callsign(world, table_row(&world->agent.rows, event.agents[side]))
                : (Callsign){PILOT_TOWN, "", ""};
        announcement.pilots[side] = callsign.pilot;
        announcement.owners[side] = keep_word(air, callsign.owner);
        announcement.names[side] = keep_word(air, callsign.name);
    }
    vec_push(&air->announced, announcement);
    if (air->announced.count <= HISTORY_PER_TICK)
        record(world, &announcement);

    if (air->recent.count < AIR_RECENT_EVENTS)
        vec_push(&air->recent, event);
    air->recent.items[air->event_count++ % AIR_RECENT_EVENTS] = event;
}

void notices_encounter(World *world, Row row, AirEventKind kind)
{
    const EncounterTable *encounter = &world->encounter;
    announce(world,
             (AirEvent){.kind = kind,
                        .agents = {encounter->first[row], encounter->second[row]},
                        .tick = world_tick(world),
                        .time_s = encounter->time_s[row],
                        .distance_m = encounter->distance_m[row],
                        .at = encounter_place(world, row)},
             encounter->rows.id[row]);
}

void notices_lost(World *world, Row agent)
{
    announce(world,
             (AirEvent){.kind = AIR_LOST,
                        .agents = {world->agent.rows.id[agent]},
                        .tick = world_tick(world),
                        .time_s = air_now_s(world),
                        .at = agent_position(world, agent)},
             0);
}

bool notices_next(const World *world, size_t *at, AirNotice *notice)
{
    const Air *air = &world->air;
    while (*at / 2 < air->announced.count) {
        const Announcement *announcement = &air->announced.items[*at / 2];
        const AirEvent *event = &announcement->event;
        size_t side = (*at)++ % 2;
        if (!event->agents[side])
            continue;
        *notice = (AirNotice){.kind = event->kind,
                              .agent = event->agents[side],
                              .other_agent = event->agents[1 - side],
                              .encounter = announcement->encounter,
                              .to = party(air, announcement, side),
                              .other = party(air, announcement, 1 - side),
                              .time_s = event->time_s,
                              .distance_m = event->distance_m,
                              .at = event->at};
        return true;
    }
    return false;
}
