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
    const JunctionRow *junction;
    const WalkerRow *walker;
    const BusLineRow *line;
    const PetitionRow *petition;
    const PatientRow *patient;
    const AgentRow *agent;
    const EncounterRow *encounter;
} Pick;

/* The nearest road, or NULL. */
const RoadRow *pick_road(const Replica *replica, Point place, double m_per_dot);
/* The nearest building or road. */
Pick pick_structure(const Replica *replica, Point place, double m_per_dot);
/* Likewise, but markers come first, and then, except inside a building, whatever is small. */
Pick pick_anything(const Replica *replica, Point place, double m_per_dot, double tick);
/* A car or a bicycle stands for its driver. What flies has no card. */
Target pick_target(Pick pick);
