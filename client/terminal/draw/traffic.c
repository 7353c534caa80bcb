/* Whatever moves on the map. */
#include "client/terminal/draw/map.h"
#include <math.h>

#define LARGE_CROWD 6

static wchar_t heading_glyph(const VehicleRow *vehicle, double tick)
{
    Point before = vehicle_position(vehicle, tick - 1), after = vehicle_position(vehicle, tick + 1);
    double east = after.x - before.x, north = after.y - before.y;
    if (east == 0 && north == 0)
        return L'●';
    if (fabs(east) > fabs(north))
        return east > 0 ? L'►' : L'◄';
    return north > 0 ? L'▲' : L'▼';
}

static void paint_vehicles(const Map *map, const Replica *replica, double tick)
{
    static const wchar_t letters[VEHICLE_KINDS] = {[VEHICLE_LORRY] = L'L',
                                                   [VEHICLE_BUS] = L'B',
                                                   [VEHICLE_BICYCLE] = L'c',
                                                   [VEHICLE_TRAM] = L'T'};
    ReplicaCursor rows = replica_rows(replica, LAYER_vehicle);
    for (const VehicleRow *vehicle; (vehicle = replica_next(&rows));) {
        if (map->look.measure == MEASURE_NETWORK && vehicle->kind != VEHICLE_BUS &&
            vehicle->kind != VEHICLE_TRAM)
            continue;
        bool moving = vehicle->speed_dm_per_s > 0;
        wchar_t glyph = letters[vehicle->kind];
        if (!glyph)
            glyph = moving ? heading_glyph(vehicle, tick) : L'■';
        map_glyph(map, vehicle_position(vehicle, tick), glyph,
                  moving ? COLOUR_VEHICLE : COLOUR_BAD);
    }
}

static void paint_details(const Map *map, const Replica *replica, double tick)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_walker);
    for (const WalkerRow *walker; (walker = replica_next(&rows));) {
        if (!map_is_held(replica, walker->person))
            map_glyph(map, walker_position(walker, tick), L'•', COLOUR_TEXT);
    }
    rows = replica_rows(replica, LAYER_signal);
    for (const SignalRow *signal; (signal = replica_next(&rows));) {
        if (signal->line.count)
            map_glyph(map, signal->line.items[0], signal->green ? L'○' : L'×',
                      signal->green ? COLOUR_GOOD : COLOUR_BAD);
    }
}

/* A few vehicles only light up their road, or a rush hour would hide the street plan. */
static void paint_crowd(const Map *map, const CrowdRow *crowd, Point at)
{
    Spot spot = camera_spot(&map->picture.camera, at);
    if (!camera_shows(&map->picture.camera, spot))
        return;
    uint8_t dots = canvas_cell(&map->picture, spot)->dots;
    wchar_t glyph = dots ? BRAILLE + dots : L'•';
    if (crowd->vehicles >= LARGE_CROWD)
        glyph = crowd->jammed ? L'■' : L'●';
    map_glyph(map, at, glyph, crowd->jammed ? COLOUR_BAD : COLOUR_VEHICLE);
}

/* The large come last, so that they win a shared cell. */
static void paint_crowds(const Map *map, const Replica *replica)
{
    for (int large = 0; large <= 1; large++) {
        ReplicaCursor rows = replica_rows(replica, LAYER_crowd);
        for (const CrowdRow *crowd; (crowd = replica_next(&rows));) {
            if (crowd->at.count && (crowd->vehicles >= LARGE_CROWD) == large)
                paint_crowd(map, crowd, crowd->at.items[0]);
        }
    }
}

static void paint_air(const Map *map, const Replica *replica, double tick)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_encounter);
    for (const EncounterRow *encounter; (encounter = replica_next(&rows));) {
        bool collides = encounter->kind == AIR_COLLISION;
        FOR_EACH (at, &encounter->at)
            map_glyph(map, *at, collides ? L'⊗' : L'◊', collides ? COLOUR_BAD : COLOUR_ACCENT);
    }
    rows = replica_rows(replica, LAYER_agent);
    for (const AgentRow *agent; (agent = replica_next(&rows));)
        map_glyph(map, agent_position(agent, tick), L'¤',
                  agent->pilot == PILOT_TOWN ? COLOUR_LINK : COLOUR_PLAYER);
}

void map_paint_traffic(const Map *map, const Replica *replica, double tick)
{
    if (map->picture.camera.m_per_dot <= STREET_M_PER_DOT)
        paint_details(map, replica, tick);
    map_paint_stops(map, replica);
    /* Lit roads would hide a layer's colours. */
    if (!map->look.measure)
        paint_crowds(map, replica);
    paint_vehicles(map, replica, tick);
    map_paint_rail(map, replica, tick);
    paint_air(map, replica, tick);
}
