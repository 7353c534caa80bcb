#include "client/terminal/town/pick.h"
#include <math.h>

#define REACH_DOTS 3.5
#define MARKER_REACH_DOTS 2.3
#define SMALL_REACH_M 5.0

static double squared(double x, double y)
{
    return x * x + y * y;
}

static double distance_to_edges(Points ring, bool closed, Point place)
{
    double least = INFINITY;
    for (size_t i = 0; i + !closed < ring.count; i++) {
        Point a = ring.items[i], b = ring.items[(i + 1) % ring.count];
        Point edge = {b.x - a.x, b.y - a.y}, to = {place.x - a.x, place.y - a.y};
        double share = (to.x * edge.x + to.y * edge.y) / fmax(squared(edge.x, edge.y), 1e-9);
        share = fmin(fmax(share, 0), 1);
        least = fmin(least, squared(to.x - edge.x * share, to.y - edge.y * share));
    }
    return sqrt(least);
}

static bool inside(Points ring, Point place)
{
    bool within = false;
    for (size_t i = 0; i < ring.count; i++) {
        Point a = ring.items[i], b = ring.items[(i + 1) % ring.count];
        if ((a.y > place.y) != (b.y > place.y) &&
            place.x < a.x + (b.x - a.x) * (place.y - a.y) / (b.y - a.y))
            within = !within;
    }
    return within;
}

static const RoadRow *road_within(const Replica *replica, Point place, double best_m)
{
    const RoadRow *best = NULL;
    ReplicaCursor rows = replica_rows(replica, LAYER_road);
    for (const RoadRow *road; (road = replica_next(&rows));) {
        double distance_m =
            distance_to_edges(road->course, false, place) - (double)road->width_dm / 20;
        if (distance_m < best_m) {
            best = road;
            best_m = distance_m;
        }
    }
    return best;
}

const RoadRow *pick_road(const Replica *replica, Point place, double m_per_dot)
{
    return road_within(replica, place, REACH_DOTS * m_per_dot);
}

Pick pick_structure(const Replica *replica, Point place, double m_per_dot)
{
    Pick best = {0};
    double best_m = REACH_DOTS * m_per_dot;
    ReplicaCursor rows = replica_rows(replica, LAYER_car_park);
    for (const CarParkRow *car_park; (car_park = replica_next(&rows));) {
        if (car_park_has_sign(car_park, m_per_dot) &&
            distance_to_edges(car_park->at, true, place) < MARKER_REACH_DOTS * m_per_dot)
            return (Pick){.car_park = car_park};
    }
    rows = replica_rows(replica, LAYER_building);
    for (const BuildingRow *building; (building = replica_next(&rows));) {
        if (inside(building->footprint, place))
            return (Pick){.building = building};
        double distance_m = distance_to_edges(building->footprint, true, place);
        if (distance_m < best_m) {
            best = (Pick){.building = building};
            best_m = distance_m;
        }
    }
    rows = replica_rows(replica, LAYER_station);
    for (const StationRow *station; (station = replica_next(&rows));) {
        if (distance_to_edges(station->at, true, place) < MARKER_REACH_DOTS * m_per_dot)
            return (Pick){.station = station};
    }
    rows = replica_rows(replica, LAYER_track);
    for (const TrackRow *track; (track = replica_next(&rows));) {
        double distance_m = distance_to_edges(track->course, false, place);
        if (distance_m < best_m && track->level != TRACK_STREET) {
            best = (Pick){.track = track};
            best_m = distance_m;
        }
    }
    const RoadRow *road = road_within(replica, place, best_m);
    return road ? (Pick){.road = road} : best;
}

typedef struct {
    Point place;
    double reach_m;
    Pick best;
} Search;

static void offer(Search *search, Points spots, Pick pick)
{
    FOR_EACH (at, &spots) {
        double distance_m = hypot(at->x - search->place.x, at->y - search->place.y);
        if (distance_m < search->reach_m)
            *search = (Search){search->place, distance_m, pick};
    }
}

/* These are drawn over everything, and so are picked only from their own cell. */
static bool pick_marker(Search *search, const Replica *replica, double tick)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_patient);
    for (const PatientRow *patient; (patient = replica_next(&rows));)
        offer(search, patient->at, (Pick){.patient = patient});
    /* Petitions have their list, but someone ill can be picked up only from the map. */
    rows = replica_rows(replica, LAYER_petition);
    for (const PetitionRow *petition; !search->best.patient && (petition = replica_next(&rows));)
        offer(search, petition->at, (Pick){.petition = petition});
    rows = replica_rows(replica, LAYER_encounter);
    for (const EncounterRow *encounter; (encounter = replica_next(&rows));)
        offer(search, encounter->at, (Pick){.encounter = encounter});
    rows = replica_rows(replica, LAYER_agent);
    for (const AgentRow *agent; (agent = replica_next(&rows));)
        offer(search, (Points){(Point[]){agent_position(agent, tick)}, 1}, (Pick){.agent = agent});
    return search->best.petition || search->best.patient || search->best.encounter ||
           search->best.agent;
}

Pick pick_anything(const Replica *replica, Point place, double m_per_dot, double tick)
{
    Search markers = {place, MARKER_REACH_DOTS * m_per_dot, {0}};
    if (pick_marker(&markers, replica, tick))
        return markers.best;
    Pick best = pick_structure(replica, place, m_per_dot);
    if (best.car_park || best.station || (best.building && inside(best.building->footprint, place)))
        return best;
    Search search = {place, REACH_DOTS * m_per_dot, best};
    ReplicaCursor rows = replica_rows(replica, LAYER_vehicle);
    for (const VehicleRow *vehicle; (vehicle = replica_next(&rows));)
        offer(&search, (Points){(Point[]){vehicle_position(vehicle, tick)}, 1},
              (Pick){.vehicle = vehicle});
    rows = replica_rows(replica, LAYER_stop);
    for (const StopRow *stop; (stop = replica_next(&rows));)
        offer(&search, stop->at, (Pick){.stop = stop});
    rows = replica_rows(replica, LAYER_train);
    for (const TrainRow *train; (train = replica_next(&rows));) {
        for (int tenth = 0; tenth <= 10; tenth++)
            offer(&search,
                  (Points){(Point[]){
                               train_position(train, tick, (double)train->length_dm * tenth / 100)},
                           1},
                  (Pick){.train = train});
    }
    /* From afar, these would leave no road to point at. */
    search.reach_m = fmin(search.reach_m, SMALL_REACH_M);
    rows = replica_rows(replica, LAYER_level_crossing);
    for (const LevelCrossingRow *crossing; (crossing = replica_next(&rows));)
        offer(&search, crossing->at, (Pick){.level_crossing = crossing});
    rows = replica_rows(replica, LAYER_junction);
    for (const JunctionRow *junction; (junction = replica_next(&rows));)
        offer(&search, junction->at, (Pick){.junction = junction});
    rows = replica_rows(replica, LAYER_walker);
    for (const WalkerRow *walker; (walker = replica_next(&rows));)
        offer(&search, (Points){(Point[]){walker_position(walker, tick)}, 1},
              (Pick){.walker = walker});
    return search.best;
}

Target pick_target(Pick pick)
{
    if (pick.vehicle)
        return pick.vehicle->person && pick.vehicle->kind != VEHICLE_LORRY
                   ? (Target){SUBJECT_PERSON, pick.vehicle->person}
                   : (Target){SUBJECT_VEHICLE, pick.vehicle->id};
    if (pick.patient)
        return (Target){SUBJECT_PERSON, pick.patient->person};
    if (pick.petition)
        return (Target){SUBJECT_PETITION, pick.petition->id};
    if (pick.walker)
        return (Target){SUBJECT_PERSON, pick.walker->person};
    if (pick.junction)
        return (Target){SUBJECT_NODE, pick.junction->id};
    if (pick.stop)
        return (Target){SUBJECT_STOP, pick.stop->id};
    if (pick.car_park)
        return (Target){SUBJECT_CAR_PARK, pick.car_park->id};
    if (pick.train)
        return (Target){SUBJECT_TRAIN, pick.train->id};
    if (pick.station)
        return (Target){SUBJECT_STATION, pick.station->id};
    if (pick.level_crossing)
        return (Target){SUBJECT_LEVEL_CROSSING, pick.level_crossing->id};
    if (pick.track)
        return (Target){SUBJECT_TRACK, pick.track->id};
    if (pick.building)
        return (Target){SUBJECT_BUILDING, pick.building->id};
    if (pick.road)
        return (Target){SUBJECT_LINK, pick.road->id};
    return (Target){SUBJECT_NONE, 0};
}
