#include "view/cards/rail.h"
#include "sim/rail/stations.h"
#include "sim/rail/trains.h"
#include "sim/transit/stations.h"
#include "view/cards/transit.h"
#include "world/level_crossings.h"
#include "world/roads.h"
#include "world/transit.h"

#define QUEUE_M 200.0f

enum {
    TRAINS_IN_CHAIN = 8
};

static const char *const train_words[TRAIN_KINDS] = {"Train", "Metro train", "Tram"};

static Row crossed_link(const World *world, Row crossing)
{
    Row best = NO_ROW;
    FOR_EACH (spot, &world->railway.on_links.spots) {
        Row link = row_of(world, link, spot->way);
        if (spot->crossing == world->level_crossing.rows.id[crossing] &&
            (best == NO_ROW || world->link.kind[link] < world->link.kind[best]))
            best = link;
    }
    return best;
}

char *rail_subject_name(const World *world, Subject subject, Row row)
{
    static const char *const tracks[TRAIN_KINDS] = {"Railway", "Metro", "Tramway"};
    if (subject == SUBJECT_STATION)
        return text_format("%s", text_of(world, station, name, row));
    if (subject == SUBJECT_TRACK)
        return text_format("%s", world->track.name[row].size ? text_of(world, track, name, row)
                                 : world->track.siding[row]  ? "Siding"
                                                             : tracks[world->track.kind[row]]);
    if (subject == SUBJECT_TRAIN)
        return text_format("%s%s%s", train_words[world->train.kind[row]],
                           world->train.name[row].size ? " of " : "",
                           text_of(world, train, name, row));
    const char *street = text_of(world, link, name, crossed_link(world, row));
    return text_format("Level crossing%s%s", *street ? " on " : "", street);
}

Point rail_subject_point(const World *world, Subject subject, Row row)
{
    return subject == SUBJECT_STATION ? station_point(world, row)
           : subject == SUBJECT_TRACK ? segment_at(track_segment(world, row), 0.5)
           : subject == SUBJECT_TRAIN ? train_point(world, row)
                                      : level_crossing_point(world, row);
}

static void tell_owner(Card card, const char *player)
{
    card_line(card, "Owner", "%s%s", *player ? player : "The public", *player ? "'s firm" : "");
}

void describe_track(Card card, Row row)
{
    static const char *const levels[TRACK_LEVELS] = {"On the ground", "On a bridge", "In a tunnel",
                                                     "In the street"};
    static const char *const ways[TRACK_WAYS] = {
        "One for both directions", "One for each direction", "One of a pair", "One of a pair"};
    const World *world = card.world;
    const TrackTable *track = &world->track;
    Point middle = segment_at(track_segment(world, row), 0.5);
    card_line(card, "Level", "%s", levels[track->level[row]]);
    card_line(card, "Tracks", "%s", ways[track->way[row]]);
    card_line(card, "Speed limit", "%d km/h", track->speed_limit_kmh[row]);
    tell_owner(card, text_of(world, track, player, row));
    if (station_near(world, middle, STATION_REACH_M) == NO_ROW)
        card_setting(card, "Station", text_format("build_station at=%.1f,%.1f", middle.x, middle.y),
                     "Build one here");
    card_setting(card, "Works", text_format("remove_track at=%.1f,%.1f", middle.x, middle.y),
                 "Take it up, as far as the next switch or station");
}

static uint32_t residents_near(const World *world, Point at)
{
    IdList near = {0};
    uint32_t residents = 0;
    grid_find(&world->building_grid, box_around(at, STATION_WALK_M), &near);
    FOR_EACH (id, &near) {
        Row building = row_of(world, building, *id);
        if (point_distance(building_point(world, building), at) <= STATION_WALK_M)
            residents += world->building.residents[building];
    }
    vec_free(&near);
    return residents;
}

/* Returns how many call there. With a label, it lists them. */
static int list_lines(Card card, const char *label, Row station)
{
    int count = 0;
    FOR_ROWS (line, &card.world->line) {
        if (!line_calls_at_station(card.world, line, station))
            continue;
        count++;
        if (label)
            card_link(card, label, SUBJECT_BUS_LINE, card.world->line.rows.id[line]);
    }
    return count;
}

static Id station_of_call(const World *world, Row train, size_t call)
{
    Point stop = table_ring(&world->train.rows, world->train.stops[train]).items[call];
    Row station = station_near(world, stop, STATION_REACH_M);
    return station == NO_ROW ? 0 : world->station.rows.id[station];
}

void describe_station(Card card, Row row)
{
    const World *world = card.world;
    const StationTable *station = &world->station;
    card_line(card, "Trains", "%u today; %.1f an hour yesterday", station->calls_today[row],
              station->calls_per_hour[row]);
    card_line(card, "Residents nearby", "%u within %.0f m",
              residents_near(world, station_point(world, row)), STATION_WALK_M);
    card_line(card, "Land value", "It adds %.0f%% of what a station with very many trains would",
              100 * station_worth(world, row) / most(world->rules->rail.station_worth, 1));
    tell_owner(card, text_of(world, station, player, row));
    list_lines(card, "Line", row);
    FOR_ROWS (train, &world->train) {
        if (world->train.state[train] != TRAIN_STRANDED &&
            station_of_call(world, train, world->train.call[train]) == station->rows.id[row])
            card_link(card,
                      world->train.state[train] == TRAIN_AT_STOP ? "At the platform" : "Coming",
                      SUBJECT_TRAIN, world->train.rows.id[train]);
    }
    card_setting(card, "Works", text_format("remove_station station=%u", station->rows.id[row]),
                 "Remove this station");
    describe_station_departures(card, row);
}

static double lasted_s(const World *world, Row crossing)
{
    return (double)(world_tick(world) - world->level_crossing.since_tick[crossing]) * TICK_S;
}

void describe_level_crossing(Card card, Row row)
{
    const World *world = card.world;
    BarrierState state = world->level_crossing.state[row];
    if (state == BARRIER_OPEN)
        card_line(card, "Now", "Open");
    else
        card_line(card, "Now", "%s for a train, for %.0f s",
                  state == BARRIER_CLOSED ? "Closed" : "Closing", lasted_s(world, row));
    card_line(card, "Closings", "%u so far", world->level_crossing.closings[row]);
    card_link(card, "Road", SUBJECT_LINK, world->link.rows.id[crossed_link(world, row)]);
}

void describe_train(Card card, Row row)
{
    const World *world = card.world;
    const TrainTable *train = &world->train;
    TrainState state = train->state[row];
    card_line(card, "Now", "%s",
              state == TRAIN_DUE              ? "Waiting for its first platform"
              : state == TRAIN_AT_STOP        ? "At a stop"
              : state == TRAIN_STRANDED       ? "Stranded"
              : train->speed_m_per_s[row] > 0 ? "Under way"
              : train->level_crossing[row]    ? "Waiting for a level crossing to close"
                                              : "Waiting at a signal");
    card_line(card, "Speed", "%.0f km/h", train->speed_m_per_s[row] * 3.6);
    if (train->held_ticks[row])
        card_line(card, "Held", "%.0f s so far", train->held_ticks[row] * TICK_S);
    Row run = find_of(world, run, train->run[row]);
    if (run != NO_ROW) {
        card_link(card, "Line", SUBJECT_BUS_LINE, world->line.rows.id[run_line(world, run)]);
        card_line(card, "Passengers", "%u, with places for %u", world->run.aboard[run],
                  line_places(world, run_line(world, run)));
    }
    size_t stops = state == TRAIN_STRANDED ? 0 : table_ring(&train->rows, train->stops[row]).count;
    for (size_t call = train->call[row]; call < stops; call++)
        card_link(card, "Calls at", SUBJECT_STATION, station_of_call(world, row, call));
}

void explain_station(Card card, Row row)
{
    if (track_near(card.world, station_point(card.world, row), PLATFORM_REACH_M) == NO_ROW)
        card_trouble(card, NO_CAUSE, "It has no track; lay some within %.0f m", PLATFORM_REACH_M);
    else if (!list_lines(card, NULL, row))
        card_trouble(card, NO_CAUSE,
                     "No line calls here, so it adds nothing to the land around it");
}

static bool is_blocked(const World *world, Row crossing)
{
    return world->level_crossing.state[crossing] == BARRIER_CLOSING &&
           lasted_s(world, crossing) > 2 * world->rules->rail.warning_s;
}

void explain_level_crossing(Card card, Row row)
{
    if (is_blocked(card.world, row))
        card_trouble(card, NO_CAUSE, "It cannot close, as a queue is standing on it");
}

static void add_cause(Card card, Subject subject, Row row, Id id, const char *what)
{
    Point at = rail_subject_point(card.world, subject, row);
    char *name = rail_subject_name(card.world, subject, row);
    card_write(card,
               (CardRow){.label = "Because",
                         .subject = (int)subject,
                         .subject_id = id,
                         .at = {&at, 1},
                         .part = PART_CAUSE},
               "%s %s", name, what);
    free(name);
}

void explain_train(Card card, Row row)
{
    const World *world = card.world;
    const TrainTable *train = &world->train;
    if (train->state[row] == TRAIN_STRANDED)
        card_trouble(card, NO_CAUSE, "Its track has been taken up");
    else if (train->speed_m_per_s[row] == 0 && (train->blocker[row] || train->level_crossing[row]))
        card_trouble(card, NO_CAUSE, "It is being held");
    else
        return;
    for (int step = 0; step < TRAINS_IN_CHAIN; step++) {
        Row crossing = find_of(world, level_crossing, train->level_crossing[row]);
        if (crossing != NO_ROW) {
            add_cause(card, SUBJECT_LEVEL_CROSSING, crossing, (Id)train->level_crossing[row],
                      is_blocked(world, crossing) ? "has a queue standing on it"
                                                  : "has yet to close");
            return;
        }
        row = find_of(world, train, train->blocker[row]);
        if (row == NO_ROW)
            return;
        add_cause(card, SUBJECT_TRAIN, row, train->rows.id[row],
                  train->state[row] == TRAIN_AT_STOP ? "is at a stop on the track ahead"
                                                     : "has the track ahead");
    }
}

Id level_crossing_before(const World *world, Row vehicle)
{
    uint32_t road =
        network_road(world, vehicle_route(world, vehicle).items[world->vehicle.leg[vehicle]]);
    FOR_ROWS (row, &world->level_crossing) {
        CrossedRoads roads = level_crossing_roads(world, row);
        FOR_EACH (crossed, &roads) {
            float gap_m = crossed->from_m - world->vehicle.offset_m[vehicle];
            if (world->level_crossing.state[row] != BARRIER_OPEN && crossed->road == road &&
                gap_m >= 0 && gap_m < QUEUE_M)
                return world->level_crossing.rows.id[row];
        }
    }
    return 0;
}
