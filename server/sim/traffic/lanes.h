/* server/sim/traffic/lanes.h
 *
 * Who is in each lane, and how much room it has left. All of it follows from the vehicle table,
 * and is rebuilt from that after a load or an edit.
 *
 * A vehicle stays in its lane's list until it is through the junction. From when it is cleared it
 * is also in line for the next lane, whose room it has already taken: so nobody enters a junction
 * that they cannot leave.
 */
#pragma once
#include "world/course.h"

/* Further than this from a junction, a driver may overtake in a lane that does not lead their way.
 */
#define FREE_CHOICE_M 250.0f

/* Fills the lanes and the vehicles' caches, unless Network.occupied says that they are. */
void lanes_occupy(World *world);

/* Sets every cache of a vehicle that is in no lane's list and at no kerb. */
void lanes_know(World *world, Row vehicle_row);
/* Sets the caches that depend on the vehicle's route, given its `road`. */
void lanes_route(World *world, Row vehicle_row);
/* Sets those that depend on its motion and lane too. */
void lanes_aim(World *world, Row vehicle_row);

/* The vehicles on either side of an offset, each NO_ROW if there is none. With none behind in the
 * lane itself, the follower is the first that is cleared for it. */
typedef struct {
    Row ahead, behind, follower;
    float gap_ahead_m, gap_behind_m;
} Neighbours;

Neighbours lane_neighbours(const World *world, const Lane *lane, float front_m, float length_m);

/* These two only link and unlink, in the lane that the vehicle's columns name. */
void lane_insert(World *world, Row vehicle_row, Row ahead, Row behind);
void lane_unlink(World *world, Row vehicle_row);
/* Likewise, in line for its `target`. */
void lane_queue(World *world, Row vehicle_row);
void lane_unqueue(World *world, Row vehicle_row);
/* Takes a vehicle out of every lane, gives back its room and parks it where it is. */
void lanes_leave(World *world, Row vehicle_row);
/* Takes a parked vehicle off its road's count, before it pulls out, is moved or is removed. */
void kerb_leave(World *world, Row vehicle_row);

/* The room that a vehicle takes. */
static inline int32_t room_needed_dm(const World *world, Row vehicle)
{
    return (int32_t)((world->vehicle.length_m[vehicle] + (float)world->rules->traffic.gap_m) * 10);
}

static inline bool lane_has_room(const World *world, const Road *road, const Lane *lane,
                                 int32_t needed_dm)
{
    float holds_m = road->length_m + (float)world->rules->traffic.gap_m - 1.5f;
    return lane->used_dm == 0 || lane->used_dm + needed_dm <= (int32_t)(holds_m * 10);
}

/* Whether so much more would soon be clear of the junction, behind all who are in the lane or
 * cleared for it. A long lane can have room further on while a queue still stands at its start. */
bool lane_has_room_at_start(const World *world, const Lane *lane, int32_t needed_dm);

/* The lanes of a road that suit a vehicle, as bits: those that lead to its turn there, and of
 * those a reserved one if it can have one. */
uint32_t lanes_suited(const World *world, const Road *road, VehicleKind kind, uint32_t turn);
/* Those that it may use at all. */
uint32_t lanes_allowed(const World *world, const Road *road, VehicleKind kind);
/* The emptiest of some lanes that has room, favouring the one nearest to `natural`; or -1. */
int lanes_pick(const World *world, const Road *road, uint32_t lanes, int natural,
               int32_t needed_dm);
