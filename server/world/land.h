/* server/world/land.h
 *
 * Buildings and areas, and what stands in the way of a new one. These calls keep the indexes
 * right, but know nothing of who is inside.
 */
#pragma once
#include "world/world.h"

/* Districts are never removed, and their ids run from 1, so neither of these needs a look-up.
 * NO_ROW and 0 answer to each other. */
static inline Id district_id(Row district)
{
    return district + 1;
}

static inline Row district_row(Id district)
{
    return district - 1;
}

/* A building further than this from every road has no door. */
#define DOOR_REACH_M 200.0
#define STOP_REACH_M 40.0

/* Both take at least three points, and round them to the centimetre. */
Row area_add(World *world, AreaKind kind, Points outline);
Row building_add(World *world, BuildingKind kind, Points footprint, uint8_t floors);
/* Premises on so many of a building's floors, each of this area. */
Row building_add_part(World *world, Row whole, BuildingKind kind, double area_m2, uint8_t floors);
/* Replaces `ids` with those of the building and of its parts, in that order. */
void building_with_parts(const World *world, Row building, IdList *ids);
/* Gives a building its centre, district and door from its footprint, and indexes it. */
void building_lay(World *world, Row building);
/* Tells viewers, if that is a change. */
void building_set_state(World *world, Row building, BuildingState state);
/* Indexes a row that has been filled in. */
void area_lay(World *world, Row area);
void area_remove(World *world, Row area);
void building_remove(World *world, Row building);

/* Where a door there would be: on the nearest link on the ground that walkers, cars and lorries can
 * all come and go by; or else walkers and cars; or else walkers; or else any in reach; or NO_ROW.
 */
Row land_nearest_street(const World *world, Point from);
/* The nearest link within STOP_REACH_M that a bus may use, or NO_ROW. */
Row land_nearest_bus_road(const World *world, Point from);
/* How far a link seems to each of those two, whoever may use it. */
double land_door_distance(const World *world, Row link, Point from);
double land_stop_distance(const World *world, Row link, Point from);
/* Its name, or else such as "House on Mill Lane". The caller frees it. */
char *building_title(const World *world, Row row);

/* Puts the door on the nearest street. building_add has done so already. */
void building_find_door(World *world, Row building);

static inline Points area_outline(const World *world, Row area)
{
    return table_ring(&world->area.rows, world->area.outline[area]);
}

static inline Points building_footprint(const World *world, Row building)
{
    return table_ring(&world->building.rows, world->building.footprint[building]);
}

static inline Point building_point(const World *world, Row building)
{
    return (Point){world->building.x_m[building], world->building.y_m[building]};
}

static inline bool building_is_home(const World *world, Row building)
{
    return world->building.kind[building] == BUILDING_HOUSE ||
           world->building.kind[building] == BUILDING_APARTMENTS;
}

static inline bool kind_is_great_work(BuildingKind kind)
{
    return (kind >= BUILDING_UNIVERSITY && kind <= BUILDING_DEPOT) || kind == BUILDING_STATION;
}

/* The row of the great work that has such a building. */
static inline Row work_of_kind(BuildingKind kind)
{
    return kind == BUILDING_STATION ? WORK_STATION : kind - BUILDING_UNIVERSITY;
}

/* Whether the map has it, the building that it is part of, or the place that it was put up for. */
static inline bool building_is_mapped(const World *world, Row building)
{
    return world->building.osm_id[building] || world->building.mapped_as[building].size ||
           world->building.part_of[building];
}

/* The kind that it serves as. A map's hospital is no great work, but premises for a clinic. */
static inline BuildingKind building_use(const World *world, Row building)
{
    BuildingKind kind = world->building.kind[building];
    return kind == BUILDING_HOSPITAL && building_is_mapped(world, building) ? BUILDING_CLINIC
                                                                            : kind;
}

/* Without that of its parts. */
static inline double building_floor_m2(const World *world, Row row)
{
    const BuildingTable *building = &world->building;
    return most(building->area_m2[row] * building->floors[row] - building->parts_m2[row], 0);
}

static inline bool building_is_open(const World *world, Row building)
{
    return world->building.state[building] == STATE_OPEN;
}

/* How many residents, pupils or workers a building of this kind and floor area is for; at least
 * one, and for workers at most one company's. */
uint32_t land_places(const World *world, BuildingKind kind, double floor_m2);
/* The floor area of a usual building of a kind, and its places. */
double land_usual_m2(const World *world, BuildingKind kind);
uint32_t land_usual_places(const World *world, BuildingKind kind);
uint32_t building_places(const World *world, Row building);
/* Whether its door is on the main piece of road: nobody moves into any other. Needs a world that
 * was settled after the last change to its roads. */
bool building_is_reachable(const World *world, Row building);

typedef struct {
    TableId table; /* Of links, tracks, buildings, car parks, or areas for water. */
    Id id;         /* 0 if nothing is in the way. */
} Obstacle;

static inline const char *obstacle_name(Obstacle obstacle)
{
    return obstacle.table == TABLE_car_park ? "car park" : table_info(obstacle.table)->name;
}

/* What a new building would stand on: a right of way, a track, a building, a car park or water.
 * Needs a world that was settled after the last change to its roads. */
Obstacle land_obstacle(const World *world, Points footprint);
/* Likewise, but leniently, for one of a map's that is put back. */
Obstacle land_obstacle_amid(const World *world, Points footprint);
/* A building or a car park there that is not the map's. */
Obstacle land_added_on(const World *world, Points outline);
/* Whether an area of this kind holds the point. */
bool land_is(const World *world, Point point, AreaKind kind);
/* The water that a straight line enters, or 0. */
Id land_water_on(const World *world, Segment line);

/* Gives it this many storeys in all. */
void building_raise(World *world, Row building, int floors);
