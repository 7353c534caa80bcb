#include "game/petitions.h"
#include "command/guides.h"
#include "command/remedies.h"
#include "sim/life/happiness.h"

#define NEIGHBOURHOOD_M 250.0

enum {
    ALL_HEARD = 400
};

/* It takes this many residents, and this share of the district, to raise one; half as many keep it
 * open. */
static const struct {
    const char *title;
    uint32_t people;
    double share;
} kinds[CONCERNS] = {
    [CONCERN_NONE] = {"Nothing", 0, 0},
    [CONCERN_HUNGER] = {"Hunger", 2, 0.004},
    [CONCERN_EMPTY_SHELVES] = {"Empty shelves", 6, 0.08},
    [CONCERN_NO_CARE] = {"No health care", 4, 0.02},
    [CONCERN_NO_WORK] = {"No work for their skills", 6, 0.07},
    [CONCERN_NO_SCHOOL] = {"No school place", 3, 0.004},
    [CONCERN_LONG_COMMUTE] = {"A long way to work or school", 4, 0.05},
    [CONCERN_CUT_OFF] = {"Cut off", 2, 0.004},
    [CONCERN_HIGH_TAX] = {"High tax", 2, 0.05},
    [CONCERN_CROWDING] = {"Crowded homes", 10, 0.1},
    [CONCERN_DANGEROUS_JUNCTION] = {"A dangerous junction", 6, 0.02},
    [CONCERN_NO_PARK] = {"No park nearby", 20, 0.15},
    [CONCERN_ILLNESS] = {"Illness", 0, 0},
    [CONCERN_COMFORT] = {"What they can afford", 0, 0},
    [CONCERN_SURROUNDINGS] = {"Their surroundings", 0, 0},
    [CONCERN_OUTINGS] = {"Outings", 0, 0},
    [CONCERN_FAMILY] = {"A partner", 0, 0},
    [CONCERN_GREAT_WORKS] = {"A place in great works", 0, 0},
    [CONCERN_POLLUTION] = {"Dirt and noise", 15, 0.04},
    [CONCERN_RUN_DOWN] = {"Run-down roads, schools and parks", 2, 0.05},
    [CONCERN_SERVICES] = {"Poor services", 10, 0.05},
    [CONCERN_DEBT] = {"Debt is mounting", 0, 0},
    [CONCERN_FORECAST] = {"Not ready for the crisis", 0, 0},
    [CONCERN_FIRST_DISTRICT] = {"Wanted: a steward. Take a district, or just build in one", 0, 0},
    [CONCERN_FIRST_ROAD] = {"Room to grow: build a street", 0, 0},
    [CONCERN_FIRST_ZONE] = {"Homes for newcomers: zone land along a street", 0, 0},
};

const char *concern_title(Concern concern)
{
    return kinds[concern].title;
}

/* The commonest of some keys, and the unhappiest person to have it. */
typedef struct {
    uint32_t votes;
    Row person;
} Lead;

typedef struct {
    uint32_t people;
    Lead cause, neighbourhood;
    Id open;
} Count;

typedef struct {
    Count tallies[DISTRICTS_MAX][CONCERNS];
    Map votes, voices; /* A voice is one more than a person's row. */
    Map roots;         /* For each first cause, a number for the end of its chain. */
} Canvass;

static void vote(Canvass *canvass, const World *world, Lead *lead, uint64_t key, Row person)
{
    key = luck_mix(key + luck_mix((uint64_t)((char *)lead - (char *)canvass)));
    uint32_t votes = map_get(&canvass->votes, key) + 1;
    map_set(&canvass->votes, key, votes);
    uint32_t voice = map_get(&canvass->voices, key);
    if (!voice || world->person.happiness[person] < world->person.happiness[voice - 1])
        map_set(&canvass->voices, key, voice = person + 1);
    if (votes > lead->votes)
        *lead = (Lead){votes, voice - 1};
}

static uint32_t root_of(Canvass *canvass, const World *world, Cause first)
{
    uint64_t key = map_key(first.reason, first.id);
    if (!map_get(&canvass->roots, key)) {
        Why chain = why_chain_of_state(world, first);
        Cause last = chain.count ? chain.items[chain.count - 1] : NO_CAUSE;
        map_set(&canvass->roots, key, (uint32_t)luck_mix(map_key(last.reason, last.id)) | 1);
    }
    return map_get(&canvass->roots, key);
}

static void canvass_town(Canvass *canvass, const World *world)
{
    FOR_ROWS (person, &world->person) {
        for (Concern concern = 0; world->person.grievances[person] && concern < CONCERNS;
             concern++) {
            if (!(world->person.grievances[person] & concern_flag(concern)))
                continue;
            Row home = person_home(world, person);
            Point at = building_point(world, home);
            Count *tally = &canvass->tallies[building_district(world, home)][concern];
            /* In a city, a sample is enough to say why and where. */
            if (++tally->people > ALL_HEARD &&
                world->person.rows.id[person] % (tally->people / ALL_HEARD * 4))
                continue;
            vote(canvass, world, &tally->cause,
                 root_of(canvass, world, why_concern(world, person, concern)), person);
            vote(canvass, world, &tally->neighbourhood,
                 plot_key((int64_t)floor(at.x / NEIGHBOURHOOD_M),
                          (int64_t)floor(at.y / NEIGHBOURHOOD_M)),
                 person);
        }
    }
}

/* Where its chain of causes last touches the map or, with no such place, where most of them live.
 */
static Point place_of(const World *world, Concern concern, const Count *tally)
{
    Point at = building_point(world, person_home(world, tally->neighbourhood.person));
    Why chain = why_chain_of_state(world, why_concern(world, tally->cause.person, concern));
    FOR_EACH (cause, &chain) {
        Pointer pointer = why_pointer(world, *cause);
        bool of_a_budget = cause > chain.items &&
                           (cause[-1].reason == REASON_TAX || cause[-1].reason == REASON_BUDGET);
        if (pointer.has_place && !of_a_budget && cause->reason != REASON_FAR_AWAY &&
            cause->reason != REASON_SCHOOL_FULL && cause->reason != REASON_DIRT)
            at = pointer.at;
    }
    return point_round_cm(at);
}

/* Those who changed their job or home at midnight do not know their way until they have gone it. */
static bool awaits_journeys(const World *world, Concern concern)
{
    return concern == CONCERN_LONG_COMMUTE && world_minute(world) < 12 * 60;
}

static void review(World *world, Row district, Concern concern, const Count *tally)
{
    PetitionTable *petition = &world->petition;
    uint32_t needed = (uint32_t)most(kinds[concern].people,
                                     kinds[concern].share * world->district.population[district]);
    Row row = find_of(world, petition, tally->open);
    bool is_new = row == NO_ROW, heard = district_has_steward(world, district);
    uint32_t to_stay = awaits_journeys(world, concern) ? 1 : (needed + 1) / 2;
    if (tally->people < (is_new ? needed : to_stay)) {
        if (!is_new && heard)
            news_tell(world, district, (Point){petition->x_m[row], petition->y_m[row]},
                      "Settled in %s: %s", text_of(world, district, name, district),
                      kinds[concern].title);
        if (!is_new)
            table_remove(&petition->rows, row);
        return;
    }
    row = is_new ? petition_raise(world, district, concern) : row;
    Point at = place_of(world, concern, tally);
    petition->people[row] = tally->people;
    petition->closes_below[row] = (needed + 1) / 2;
    petition->speaker[row] = world->person.rows.id[tally->cause.person];
    petition->x_m[row] = at.x;
    petition->y_m[row] = at.y;
    petition->remedy[row] = (Span){0}; /* It was for the old place. */
    remedy_update(world, row);
    if (is_new && heard)
        news_tell(world, district, at, "%u residents of %s petition: %s", tally->people,
                  text_of(world, district, name, district), kinds[concern].title);
}

void petitions_review(World *world)
{
    Canvass *canvass = memory_new(1, sizeof *canvass);
    FOR_ROWS (row, &world->petition) {
        if (world->petition.flag[row])
            canvass->tallies[district_row(world->petition.district[row])][world->petition.kind[row]]
                .open = world->petition.rows.id[row];
    }
    canvass_town(canvass, world);
    FOR_ROWS (district, &world->district) {
        for (Concern concern = 0; concern < CONCERNS; concern++) {
            if (concern_flag(concern))
                review(world, district, concern, &canvass->tallies[district][concern]);
        }
    }
    map_free(&canvass->votes);
    map_free(&canvass->voices);
    map_free(&canvass->roots);
    free(canvass);
}
