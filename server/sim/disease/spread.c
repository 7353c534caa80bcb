/* A round: each of the ill may expose someone who is with them, and then every illness moves on. */
#include "sim/disease/spread.h"
#include "sim/disease/contacts.h"
#include "sim/disease/illness.h"
#include "sim/disease/mingling.h"
#include "sim/disease/outbreak.h"
#include "sim/disease/strains.h"
#include "sim/disease/wards.h"

enum {
    SOCIABLE_TRIES = 4 /* At finding someone healthy. */
};

typedef struct {
    Row illness;
    Meeting meeting;
    Luck luck;
} Exposure;

typedef VEC(Exposure) Exposures;

static void draw_exposures(const World *world, Row illness, double days, Exposures *exposures)
{
    Id strain = world->illness.strain[illness];
    Row person = illness_person(world, illness);
    Venue venue = venue_of(world, person);
    Luck luck = illness_luck(world, person, "contagion");
    double due = strain_rules(world, strain)->transmission_per_day *
                 world->strain.transmission[strain - 1] * venue_weight(world, venue) * days;
    for (int count = (int)(due + luck_share(&luck)); count > 0; count--) {
        bool in_class =
            venue == VENUE_SCHOOL && luck_chance(&luck, world->rules->contact.class_share);
        vec_push(exposures,
                 (Exposure){illness, {person, in_class ? VENUE_CLASS : venue}, {luck_bits(&luck)}});
    }
}

static Row pick_other(Members present, Row self, Luck *luck)
{
    Row other = present.items[luck_below(luck, (uint32_t)present.count - 1)];
    return other == self ? present.items[present.count - 1] : other;
}

static void expose(World *world, Exposure *exposure, Members present)
{
    if (present.count < 2)
        return;
    Luck *luck = &exposure->luck;
    Id strain = world->illness.strain[exposure->illness];
    int tries = illness_is_sociable(world, exposure->illness) ? SOCIABLE_TRIES : 1;
    for (; tries > 0; tries--) {
        Row other = pick_other(present, exposure->meeting.person, luck);
        if (illness_of(world, other) != NO_ROW)
            continue;
        if (!luck_chance(luck, immunity_against(world, other, strain)))
            illness_begin(world, other, strain_pass_on(world, strain, other, luck),
                          exposure->illness, exposure->meeting.venue);
        return;
    }
}

static void transmit(World *world, double days)
{
    Exposures exposures = {0};
    FOR_ROWS (illness, &world->illness) {
        IllnessStage stage = world->illness.stage[illness];
        if (stage == ILLNESS_ILL || stage == ILLNESS_IN_BED)
            draw_exposures(world, illness, days, &exposures);
    }
    if (!exposures.count)
        return;
    Contacts contacts = {.world = world};
    FOR_EACH (exposure, &exposures)
        contacts_expect(&contacts, exposure->meeting);
    contacts_gather(&contacts);
    FOR_EACH (exposure, &exposures)
        expose(world, exposure, contacts_at(&contacts, exposure->meeting));
    contacts_free(&contacts);
    vec_free(&exposures);
}

static void play_round(World *world, double days)
{
    /* Those infected in this round start in the next, which keeps each mean time exact. */
    Row end = world->illness.rows.end;
    transmit(world, days);
    for (Row row = table_next(&world->illness.rows, 0); row < end;
         row = table_next(&world->illness.rows, row + 1))
        illness_progress(world, row, days);
}

void disease_advance(World *world)
{
    if (!world->illness.rows.count)
        return;
    uint64_t day_ticks = world->world.day_ticks[0];
    uint64_t rounds = (uint64_t)least(world->rules->contact.rounds_per_day, (double)day_ticks);
    bool round = world->world.day_tick[0] * rounds % day_ticks < rounds,
         hourly = world_hour_begins(world);
    if (round)
        play_round(world, 1 / (double)rounds);
    if (hourly) {
        wards_admit(world);
        mingling_send_out(world);
    }
    if (round || hourly)
        outbreaks_count(world, hourly);
}
