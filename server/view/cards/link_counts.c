/* A road's vehicles by the hour, who they are, and where they go. */
#include "sim/travel/road_users.h"
#include "view/cards/records.h"
#include "world/roads.h"
#include "world/society.h"

enum {
    PURPOSES_SHOWN = 5,
    PLACES_SHOWN = 3,
    DRIVERS_SHOWN = 3,
};

static void describe_hours(Card card, Row link, Leg leg)
{
    int64_t volume = leg_volume(card.world, leg);
    if (!volume)
        return;
    const int32_t *hours = leg_hours(card.world, leg);
    Text course = {0};
    int peak = 0;
    for (int hour = 0; hour < DAY_HOURS; hour++) {
        text_append(&course, "%s%d", hour ? " " : "", hours[hour]);
        peak = hours[hour] > hours[peak] ? hour : peak;
    }
    char *label = direction_label(card.world, link, leg);
    card_write(card, (CardRow){.label = label, .part = PART_HOURS, .course = course.items},
               "%lld, peak %d at %02d:00", (long long)volume, hours[peak], peak);
    free(label);
    vec_free(&course);
}

/* How often each of some keys comes up. */
typedef struct {
    Map counts;
    IdList keys;
} Ranking;

static void rank(Ranking *ranking, uint32_t key)
{
    uint32_t count = map_get(&ranking->counts, key);
    if (!count)
        vec_push(&ranking->keys, key);
    map_set(&ranking->counts, key, count + 1);
}

typedef void RankWriter(Card card, const char *label, uint32_t key, double share);

/* Writes the commonest, and frees it. Only the first line has the label. */
static void write_ranking(Card card, Ranking *ranking, const char *label, size_t shown,
                          size_t total, RankWriter *write)
{
    Heap order = {0};
    FOR_EACH (key, &ranking->keys)
        heap_push(&order, UINT32_MAX - map_get(&ranking->counts, *key), *key);
    for (size_t i = 0; i < shown && order.count; i++) {
        HeapItem next = heap_pop(&order);
        write(card, i ? "" : label, next.value, (double)(UINT32_MAX - next.key) / (double)total);
    }
    vec_free(&order);
    map_free(&ranking->counts);
    vec_free(&ranking->keys);
}

/* A key is a purpose or, past them, a kind of vehicle that runs a service. */
static uint32_t errand_key(const DriveTable *drive, Row row)
{
    bool serves = drive->kind[row] != VEHICLE_CAR && drive->kind[row] != VEHICLE_LORRY;
    return serves ? PURPOSES + drive->kind[row] : drive->purpose[row];
}

static void write_errand(Card card, const char *label, uint32_t key, double share)
{
    card_write(card, (CardRow){.label = label, .level = share_level(share)}, "%.0f%% %s%s",
               100 * share, key < PURPOSES ? "" : "by ",
               key < PURPOSES ? purpose_words((Purpose)key)
                              : enum_vehicle_kind.values[key - PURPOSES]);
}

/* A key is a district or, past them, the building of a gateway or the port. */
static void rank_place(Ranking *ranking, const World *world, Id id)
{
    Row row = find_of(world, building, id);
    if (row == NO_ROW)
        return;
    bool leads_out = world->building.kind[row] == BUILDING_GATEWAY || id == world->world.port[0];
    rank(ranking, leads_out ? DISTRICTS_MAX + id : world->building.district[row]);
}

static void write_place(Card card, const char *label, uint32_t key, double share)
{
    bool is_district = key <= DISTRICTS_MAX;
    Subject subject = is_district ? SUBJECT_DISTRICT : SUBJECT_BUILDING;
    Id id = is_district ? key : key - DISTRICTS_MAX;
    char *name = subject_name(card.world, subject,
                              is_district ? district_row(id) : row_of(card.world, building, id));
    card_write(card, (CardRow){.label = label, .subject = (int)subject, .subject_id = id},
               "%.0f%% %s", 100 * share, name);
    free(name);
}

static void write_driver(Card card, const char *label, uint32_t key, double share)
{
    (void)share;
    card_link(card, label, SUBJECT_PERSON, key);
}

static void describe_users(Card card, const RoadUsers *users)
{
    const World *world = card.world;
    const DriveTable *drive = &world->drive;
    Ranking errands = {0}, origins = {0}, destinations = {0}, drivers = {0};
    size_t residents = 0;
    FOR_EACH (row, users) {
        residents += drive->person[*row] != 0;
        rank(&errands, errand_key(drive, *row));
        rank_place(&origins, world, drive->origin[*row]);
        rank_place(&destinations, world, drive->destination[*row]);
        if (find_of(world, person, drive->person[*row]) != NO_ROW)
            rank(&drivers, drive->person[*row]);
    }
    card_heading(card, "Who uses it");
    card_write(card, (CardRow){.label = "Vehicles", .measure = measure_id("road_users")},
               "%zu since %02d:00%s, %.0f%% of them residents' cars", users->count,
               drive->hour[users->first],
               drive->day[users->first] < world_day(world) ? " yesterday" : "",
               100.0 * (double)residents / (double)users->count);
    write_ranking(card, &errands, "Why", PURPOSES_SHOWN, users->count, write_errand);
    write_ranking(card, &origins, "Coming from", PLACES_SHOWN, users->count, write_place);
    write_ranking(card, &destinations, "Going to", PLACES_SHOWN, users->count, write_place);
    write_ranking(card, &drivers, "Among them", DRIVERS_SHOWN, users->count, write_driver);
}

void describe_link_counts(Card card, Row link)
{
    const World *world = card.world;
    Leg leg = (Leg)world->link.rows.id[link];
    if (world->link.step[link] == NO_INDEX)
        return;
    card_heading(card, "The last 24 hours");
    card_write(card, (CardRow){.label = "Traffic", .measure = measure_id("volume")},
               "%lld motor vehicles", (long long)link_volume(world, leg_link(leg)));
    describe_hours(card, link, leg);
    describe_hours(card, link, -leg);
    if (link_traffic_of(world, leg) == NO_ROW && link_traffic_of(world, -leg) == NO_ROW)
        return;
    RoadUsers users = road_users(world, leg_link(leg));
    if (users.count)
        describe_users(card, &users);
    vec_free(&users);
}
