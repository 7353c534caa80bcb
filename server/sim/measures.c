#include "sim/measures.h"
#include "base/maths.h"
#include "common/text.h"
#include "sim/economy/rents.h"
#include "sim/people/person.h"
#include "sim/people/schools.h"
#include "sim/people/vacancies.h"
#include "sim/travel/isochrone.h"
#include "sim/travel/job_reach.h"
#include "sim/travel/road_users.h"
#include "world/cars.h"
#include "world/disease.h"
#include "world/gateways.h"
#include "world/roads.h"
#include <strings.h>

#define REACH_MINUTES 15

/* The slower of a link's two directions counts. */
static void fill_congestion(const World *world, double *values)
{
    const Network *network = &world->network;
    FOR_EACH (step, &network->steps) {
        values[step->link] = 0;
        for (int way = 0; way < 2; way++) {
            uint32_t index = network->chains.items[step->chain].roads[way];
            if (index == NO_INDEX)
                continue;
            const Road *road = &network->roads.items[index];
            double all_ms = most((double)road->usual_ms + road->delay_ms, 1);
            values[step->link] = most(values[step->link], 100.0 * road->delay_ms / all_ms);
        }
    }
}

/* Gives each home the mean over its residents, leaving out those for whom `of` is NaN. */
static void average_by_home(const World *world, double *values, double (*of)(const World *, Row))
{
    uint32_t *counts = memory_new(world->building.rows.end, sizeof *counts);
    FOR_ROWS (person, &world->person) {
        double value = of(world, person);
        if (isnan(value))
            continue;
        Row home = table_row(&world->building.rows, world->person.home[person]);
        values[home] = counts[home]++ ? values[home] + value : value;
    }
    FOR_ROWS (home, &world->building) {
        if (counts[home])
            values[home] /= counts[home];
    }
    free(counts);
}

static double best_skill(const World *world, Row person)
{
    return is_of_working_age(world, person) ? person_best_level(world, person) : NAN;
}

static double percent_if_unemployed(const World *world, Row person)
{
    return is_of_working_age(world, person) ? 100.0 * is_jobless(world, person) : NAN;
}

static double percent_if_hungry(const World *world, Row person)
{
    return 100.0 * world->person.hungry[person];
}

static double percent_if_infected(const World *world, Row person)
{
    return 100.0 * has_reached(world, person, ILLNESS_ILL);
}

static double happiness_of(const World *world, Row person)
{
    return world->person.happiness[person];
}

static void fill_land_value(const World *world, double *values)
{
    FOR_ROWS (row, &world->building)
        values[row] = world->building.land_value[row];
}

static void fill_pollution(const World *world, double *values)
{
    FOR_ROWS (row, &world->building)
        values[row] = world->building.pollution[row];
}

static void fill_wear(const World *world, double *values)
{
    FOR_ROWS (row, &world->link)
        values[row] =
            100 *
            world->district.wear[district_at(world, segment_at(link_segment(world, row), 0.5))];
}

static void fill_rent(const World *world, double *values)
{
    FOR_ROWS (row, &world->building) {
        if (building_is_home(world, row) && world->building.rent_cents[row] > 0)
            values[row] = 100 * place_rent_cents(world, row) / most(world->world.rent_cents[0], 1);
    }
}

static void fill_district(const World *world, double *values)
{
    FOR_ROWS (row, &world->building)
        values[row] =
            100.0 * building_district(world, row) / most(world->district.rows.count - 1, 1);
}

/* To the further of the nearest primary and secondary schools that have teachers. */
static void fill_school_reach(const World *world, double *values)
{
    Vacancies schools[LEVEL_COLLEGE] = {0};
    FOR_ROWS (row, &world->school) {
        if (world->school.level[row] <= LEVEL_SECONDARY)
            vacancies_offer(&schools[world->school.level[row]], world, row,
                            school_building(world, row), world->school.places[row]);
    }
    for (SchoolLevel level = 0; level < LEVEL_COLLEGE; level++) {
        FOR_ROWS (row, &world->building) {
            if (!world->building.residents[row])
                continue;
            const Vacancy *nearest =
                vacancies_nearest(&schools[level], building_point(world, row), 1);
            values[row] =
                most(level ? values[row] : 0,
                     nearest ? point_distance(nearest->at, building_point(world, row)) : 1e5);
        }
        vacancies_free(&schools[level]);
    }
}

static void fill_volume(const World *world, double *values)
{
    FOR_ROWS (row, &world->link) {
        int64_t volume = link_volume(world, world->link.rows.id[row]);
        if (volume)
            values[row] = (double)volume;
    }
}

static void fill_road_users(const World *world, Focus focus, double *values)
{
    road_users_spread(world, focus.link, values);
}

static void fill_reach(const World *world, Mode mode, Point from, double *values)
{
    double *seconds = isochrone(world, mode, from, REACH_MINUTES * 60);
    FOR_ROWS (row, &world->link)
        values[row] = seconds[row] / 60;
    free(seconds);
}

static void fill_reach_walk(const World *world, Focus focus, double *values)
{
    fill_reach(world, MODE_WALK, focus.at, values);
}

static void fill_reach_bicycle(const World *world, Focus focus, double *values)
{
    fill_reach(world, MODE_BICYCLE, focus.at, values);
}

static void fill_reach_car(const World *world, Focus focus, double *values)
{
    fill_reach(world, MODE_CAR, focus.at, values);
}

static void fill_reach_transit(const World *world, Focus focus, double *values)
{
    fill_reach(world, MODE_TRANSIT, focus.at, values);
}

typedef struct {
    double places, taken;
} Room;

static void add_room(const World *world, Room *rooms, Row link, Parking parking)
{
    if (link == NO_ROW)
        return;
    rooms[link].places += parking_places(world, parking);
    rooms[link].taken += parking_taken(world, parking);
}

/* A link's kerb, with the car parks and the land of the buildings that are entered from it. */
static void fill_parking(const World *world, double *values)
{
    Room *rooms = memory_new(world->link.rows.end, sizeof *rooms);
    FOR_ROWS (row, &world->building) {
        if (building_is_open(world, row) && !kind_leads_outside(world->building.kind[row]))
            add_room(world, rooms, find_of(world, link, world->building.link[row]),
                     own_land(world, row));
    }
    FOR_ROWS (row, &world->car_park)
        add_room(world, rooms, car_park_street(world, car_park_point(world, row)),
                 (Parking){PARKING_CAR_PARK, world->car_park.rows.id[row]});
    FOR_ROWS (row, &world->link) {
        add_room(world, rooms, row, (Parking){PARKING_KERB, world->link.rows.id[row]});
        if (rooms[row].places + rooms[row].taken > 0)
            values[row] = 100 * rooms[row].taken / most(rooms[row].places, 1);
    }
    free(rooms);
}

static void fill_parking_fee(const World *world, double *values)
{
    FOR_ROWS (row, &world->link) {
        if (link_lawful_users(world, row) & ACCESS_CAR)
            values[row] =
                parking_fee(world, (Parking){PARKING_KERB, world->link.rows.id[row]}).cents / 100.0;
    }
}

static double cars_per_hundred(const World *world, Row person)
{
    Row household = person_household(world, person);
    return 100.0 * household_cars(world, household) / world->household.members[household];
}

static void fill_job_reach(const World *world, double *values)
{
    JobReach reach = {0};
    job_reach_begin(&reach, world);
    job_reach_advance(&reach, world, SIZE_MAX);
    job_reach_fill(&reach, world, values);
    job_reach_free(&reach);
}

const Measure measures[] = {
    {"congestion", "Congestion", "% of driving time lost", 0, 80, false, TABLE_link,
     .fill = fill_congestion},
    {"skill", "Skill", "adults' best level", 100, 255, true, TABLE_building,
     .of_resident = best_skill},
    {"unemployment", "Unemployment", "% of working age", 0, 50, false, TABLE_building,
     .of_resident = percent_if_unemployed},
    {"hunger", "Hunger", "% of residents", 0, 100, false, TABLE_building,
     .of_resident = percent_if_hungry},
    {"happiness", "Happiness", "residents' mean", 90, 190, true, TABLE_building,
     .of_resident = happiness_of},
    {"land_value", "Land value", "out of 255", 40, 200, true, TABLE_building,
     .fill = fill_land_value},
    {"school_reach", "School reach", "m to both schools", 0, 2000, false, TABLE_building,
     .fill = fill_school_reach},
    {"districts", "Districts", "first to last", 0, 100, true, TABLE_building,
     .fill = fill_district},
    {"infection", "Infection", "% of residents ill", 0, 60, false, TABLE_building,
     .of_resident = percent_if_infected},
    {"rent", "Rents", "% of the town's mean", 50, 150, true, TABLE_building, .fill = fill_rent},
    {"pollution", "Dirt and noise", "points, out of 100", 0, 50, false, TABLE_building,
     .fill = fill_pollution},
    {"wear", "Wear", "% run down", 0, 100, false, TABLE_link, .fill = fill_wear},
    {"volume", "Traffic", "vehicles in 24 hours, log scale", 10, 25000, false, TABLE_link,
     .fill = fill_volume, .logarithmic = true},
    {"road_users", "Who uses a road", "% of its vehicles, log scale", 1, 100, false, TABLE_link,
     .focus = FOCUS_ROAD, .fill_from = fill_road_users, .logarithmic = true},
    {"reach_walk", "Reach on foot", "minutes", 0, REACH_MINUTES, false, TABLE_link,
     .focus = FOCUS_PLACE, .fill_from = fill_reach_walk},
    {"reach_bicycle", "Reach by bicycle", "minutes", 0, REACH_MINUTES, false, TABLE_link,
     .focus = FOCUS_PLACE, .fill_from = fill_reach_bicycle},
    {"reach_car", "Reach by car", "minutes", 0, REACH_MINUTES, false, TABLE_link,
     .focus = FOCUS_PLACE, .fill_from = fill_reach_car},
    {"reach_transit", "Reach by transit", "minutes", 0, REACH_MINUTES, false, TABLE_link,
     .focus = FOCUS_PLACE, .fill_from = fill_reach_transit},
    {"parking", "Parking", "% of places taken", 0, 100, false, TABLE_link, .fill = fill_parking},
    {"parking_fee", "Parking fees", "dollars an hour", 0, 5, false, TABLE_link,
     .fill = fill_parking_fee},
    {"cars", "Cars", "for 100 residents", 0, 100, false, TABLE_building,
     .of_resident = cars_per_hundred},
    {"job_reach", "Jobs in 30 minutes", "% of all, by transit or on foot", 0, 100, true,
     TABLE_building, .fill = fill_job_reach, .is_job_reach = true},
    {0},
};

size_t measure_count(void)
{
    return COUNT_OF(measures) - 1;
}

const Measure *measure_named(const char *name, Error *error)
{
    for (const Measure *measure = measures; measure->name; measure++) {
        if (strcasecmp(measure->name, name) == 0)
            return measure;
    }
    Text names = {0};
    for (const Measure *measure = measures; measure->name; measure++)
        text_append(&names, "%s%s", measure == measures ? "" : ", ", measure->name);
    error_set(error, "there is no layer '%.40s'; choose from %s", name, names.items);
    vec_free(&names);
    return NULL;
}

double measure_share(const Measure *measure, double value)
{
    if (measure->logarithmic && !isnan(value))
        return maths_log(most(value, measure->low) / measure->low) /
               maths_log(measure->high / measure->low);
    return (value - measure->low) / (measure->high - measure->low);
}

double measure_middle(const Measure *measure)
{
    return measure->logarithmic ? sqrt(measure->low * measure->high)
                                : (measure->low + measure->high) / 2;
}

double *measure_blank(const Measure *measure, const World *world)
{
    size_t count = world_table(world, measure->table)->end;
    double *values = memory_new(count, sizeof *values);
    for (size_t row = 0; row < count; row++)
        values[row] = NAN;
    return values;
}

double *measure_take(const Measure *measure, const World *world, Focus focus)
{
    double *values = measure_blank(measure, world);
    if (measure->fill_from)
        measure->fill_from(world, focus, values);
    else if (measure->fill)
        measure->fill(world, values);
    else
        average_by_home(world, values, measure->of_resident);
    return values;
}
