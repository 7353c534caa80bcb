#include "command/stations.h"
#include "command/rail_owners.h"
#include "sim/rail/track_works.h"
#include "sim/transit/stations.h"
#include "sim/transit/stop_sites.h"

#define TRACK_REACH_M 40.0

/* The caller frees it. */
static char *name_for(const World *world, const BuildStationCommand *command, Point at)
{
    char name[sizeof command->name];
    text_clean(name, sizeof name, command->name);
    return text_format("%s", *name ? name : place_name_for_stop(world, at));
}

/* The single tracks that must be doubled for the longest train to wait there while another passes.
 */
static Rows loop_at(const World *world, Row first, Point at)
{
    Rows loop = {0};
    if (world->track.way[first] != TRACK_SINGLE)
        return loop;
    double half_m = world->rules->rail.safe_gap_m / 2;
    for (TrainKind kind = 0; kind < TRAIN_KINDS; kind++)
        half_m =
            most(half_m, (world->rules->train[kind].length_m + world->rules->rail.safe_gap_m) / 2);
    Leg start = (Leg)world->track.rows.id[first];
    vec_push(&loop, first);
    for (int sign = -1; sign <= 1; sign += 2) {
        Leg leg = sign * start;
        double gone_m = point_distance(at, track_leg_segment(world, leg).b);
        while (gone_m <= half_m) {
            leg = track_only_onward(world, leg);
            if (!leg || leg == sign * start ||
                world->track.way[leg_track(world, leg)] != TRACK_SINGLE)
                break;
            vec_push(&loop, leg_track(world, leg));
            gone_m += world->track.length_m[leg_track(world, leg)];
        }
    }
    return loop;
}

bool check_build_station(const World *world, const BuildStationCommand *command, Outcome *outcome)
{
    Row track = track_near(world, command->at.items[0], TRACK_REACH_M);
    if (track == NO_ROW)
        return error_set(&outcome->error,
                         "there is no track within %.0f m; trams in a street need only stops",
                         TRACK_REACH_M);
    Point at = track_point_near(world, track, command->at.items[0]);
    Row other = station_near(world, at, STATION_REACH_M);
    if (other != NO_ROW)
        return error_set(&outcome->error,
                         "%.100s is only %.0f m away; stations are at least %.0f m apart",
                         text_of(world, station, name, other),
                         point_distance(station_point(world, other), at), STATION_REACH_M);
    TrackLevel level = world->track.level[track];
    outcome->cost = station_cost(world, level);
    Rows loop = loop_at(world, track, at);
    FOR_EACH (row, &loop) {
        Cost single = track_cost(world, level, TRACK_SINGLE, world->track.length_m[*row]);
        outcome->cost =
            cost_sum(outcome->cost, cost_scaled(single, world->rules->rail.double_factor - 1));
    }
    char *name = name_for(world, command, at);
    outcome_accept(outcome, "%s station called %s%s",
                   level == TRACK_TUNNEL ? "an underground" : "a", name,
                   loop.count ? ", with a passing loop" : "");
    free(name);
    vec_free(&loop);
    return true;
}

void apply_build_station(const Scene *scene, const BuildStationCommand *command)
{
    World *world = scene->world;
    Row track = track_near(world, command->at.items[0], TRACK_REACH_M);
    Point at = track_point_near(world, track, command->at.items[0]);
    char *name = name_for(world, command, at);
    Row row = station_add(world, at, name);
    free(name);
    world->station.deed[row] = scene->deed;
    world->station.player[row] = table_store_text(&world->station.rows, rail_owner(scene));

    Rows loop = loop_at(world, track, at);
    TrackWorks works = track_works_begin(world);
    FOR_EACH (single, &loop) {
        world->track.way[*single] = TRACK_DOUBLE;
        track_note_edit(world, *single);
    }
    track_works_end(world, &works);
    vec_free(&loop);
}

bool station_can_go(const World *world, Row station, Error *error)
{
    FOR_ROWS (line, &world->line) {
        if (line_calls_at_station(world, line, station))
            return error_set(error, "%.100s calls there; change or close that line first",
                             text_of(world, line, name, line));
    }
    return true;
}

bool check_remove_station(const World *world, const RemoveStationCommand *command, Outcome *outcome)
{
    Row row = row_of(world, station, command->station);
    return rail_check_owner(world, text_of(world, station, player, row), "station", outcome) &&
           station_can_go(world, row, &outcome->error) &&
           outcome_accept(outcome, "the removal of the station %s",
                          text_of(world, station, name, row));
}

void apply_remove_station(const Scene *scene, const RemoveStationCommand *command)
{
    station_remove(scene->world, row_of(scene->world, station, command->station));
}
