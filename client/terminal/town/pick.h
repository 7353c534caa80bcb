/* client/terminal/town/pick.h
 *
 * Finds what a place on the screen points at. The reach is in dots, so it grows as the camera
 * draws back.
 */
#pragma once
#include "protocol/replica.h"

/* Anything that has a card. */
typedef struct {
    Subject subject;
    int64_t id;
} Target;

/* At most one is set. The rows last until the next frame. */
typedef struct {
    const VehicleRow *vehicle;
    const BuildingRow *building;
    const RoadRow *road;
    const CarParkRow *car_park;
    const TrackRow *track;
    const StationRow *station;
    const LevelCrossingRow *level_crossing;
    const TrainRow *train;
    const JunctionRow *junction;
    const WalkerRow *walker;
    const StopRow *stop;
    const PetitionRow *petition;
    const PatientRow *patient;
    const AgentRow *agent;
    const EncounterRow *encounter;
} Pick;

/* Whether it is wide enough on the screen to be marked, at 25 square metres a place. */
static inline bool car_park_has_sign(const CarParkRow *car_park, double m_per_dot)
{
    return car_park->at.count && 25.0 * (double)car_park->places >= 36 * m_per_dot * m_per_dot;
}

/* The nearest road, or NULL. */
const RoadRow *pick_road(const Replica *replica, Point place, double m_per_dot);
/* The nearest building, car park, station, track or road. */
Pick pick_structure(const Replica *replica, Point place, double m_per_dot);
/* Likewise, but markers come first, and then, except inside a building, whatever is small. */
Pick pick_anything(const Replica *replica, Point place, double m_per_dot, double tick);
/* A car or a bicycle stands for its driver. What flies has no card. */
Target pick_target(Pick pick);
