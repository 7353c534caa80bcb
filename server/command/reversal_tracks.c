/* Puts tracks and stations back as they were. Where others have since joined or changed the track
 * that a deed laid, that can still be taken away. */
#include "command/reversal.h"
#include "command/stations.h"
#include "sim/land/lots.h"
#include "sim/rail/track_works.h"
#include "sim/roads/strip.h"
#include "world/land.h"
#include "world/row_image.h"

static bool old_place(const Reversal *reversal, const World *world, Id node, Point *at)
{
    const Relic *relic = reversal_find(reversal, TABLE_track_node, node);
    const TrackNodeTable *table = relic ? &reversal->old->track_node : &world->track_node;
    Row row = relic ? relic->was : table_find(&table->rows, node);
    if (row != NO_ROW)
        *at = (Point){table->x_m[row], table->y_m[row]};
    return row != NO_ROW;
}

static bool check_track(const Reversal *reversal, const Relic *relic, const World *world,
                        Error *error)
{
    const TrackTable *old = &reversal->old->track;
    Row now = find_of(world, track, relic->id), was = relic->was;
    if ((now == NO_ROW) != (relic->change == CHANGE_REMOVED) ||
        (now != NO_ROW && !row_matches_image(&world->track.rows, now, relic->after)))
        return error_set(error, "the track has since been changed");
    if (was == NO_ROW)
        return true;
    Strip strip = {.width_m = track_way_width_m(old->way[was])};
    if (!old_place(reversal, world, old->from_node[was], &strip.line.a) ||
        !old_place(reversal, world, old->to_node[was], &strip.line.b) ||
        old->from_node[was] == old->to_node[was] ||
        fabs(point_distance(strip.line.a, strip.line.b) - old->length_m[was]) > 0.02)
        return error_set(error, "track that it joined has since gone");
    if (now != NO_ROW)
        return true;
    IdList found = {0};
    bool clear = true;
    if (old->level[was] != TRACK_TUNNEL)
        strip_find_buildings(world, strip, (Strips){0}, &found);
    FOR_EACH (id, &found)
        clear &= building_is_mapped(world, row_of(world, building, *id));
    vec_free(&found);
    Row other = track_beside(world, strip.line, 0, old->level[was]);
    return (clear && (other == NO_ROW || (Id)world->track.deed[other] < reversal->deed)) ||
           error_set(error, "something has since been built there");
}

static bool check_node(const Reversal *reversal, const Relic *relic, const World *world,
                       Error *error)
{
    bool there = find_of(world, track_node, relic->id) != NO_ROW;
    if (there == (relic->change == CHANGE_REMOVED))
        return error_set(error, "the track has since been changed");
    Route legs = there ? track_node_legs(world, relic->id) : (Route){0};
    FOR_EACH (leg, &legs) {
        if (!reversal_find(reversal, TABLE_track, (Id)abs(*leg)))
            return error_set(error, "other track has since been joined to it");
    }
    return true;
}

static bool check_station(const Reversal *reversal, const Relic *relic, const World *world,
                          Error *error)
{
    Row now = find_of(world, station, relic->id);
    if (relic->was == NO_ROW)
        return now == NO_ROW ? error_set(error, "the station has since gone")
                             : station_can_go(world, now, error);
    return (now == NO_ROW && station_near(world, station_point(reversal->old, relic->was),
                                          PLATFORM_REACH_M) == NO_ROW) ||
           error_set(error, "there is a station there again");
}

bool tracks_can_reverse(Reversal *reversal, const World *world, Error *error)
{
    reversal->tracks_as_left = true;
    FOR_EACH (relic, &reversal->relics) {
        if (relic->table == TABLE_station && !check_station(reversal, relic, world, error))
            return false;
        if (relic->table == TABLE_track)
            reversal->tracks_as_left &= check_track(reversal, relic, world, error);
        if (relic->table == TABLE_track_node)
            reversal->tracks_as_left &= check_node(reversal, relic, world, error);
    }
    FOR_ROWS (track, &world->track) {
        if (world->track.deed[track] == reversal->deed)
            return true;
    }
    return reversal->tracks_as_left;
}

static void note_track(World *world, Row track, Box *box)
{
    track_note_edit(world, track);
    *box = box_join(*box, segment_box(track_segment(world, track)));
}

void tracks_reverse(const Reversal *reversal, World *world)
{
    Box box = EMPTY_BOX;
    TrackWorks works = track_works_begin(world);
    FOR_EACH (relic, &reversal->relics) {
        if (relic->table == TABLE_station && relic->was == NO_ROW)
            station_remove(world, row_of(world, station, relic->id));
        else if (relic->table == TABLE_station)
            station_note_edit(world, relic_put_back(relic, world));
        else if (reversal->tracks_as_left && relic->table == TABLE_track_node &&
                 relic->was != NO_ROW)
            relic_put_back(relic, world);
    }
    FOR_EACH (relic, &reversal->relics) {
        if (reversal->tracks_as_left && relic->table == TABLE_track && relic->was != NO_ROW)
            note_track(world, relic_put_back(relic, world), &box);
    }
    FOR_ROWS (track, &world->track) {
        const Relic *relic = reversal_find(reversal, TABLE_track, world->track.rows.id[track]);
        if (world->track.deed[track] == reversal->deed ||
            (reversal->tracks_as_left && relic && relic->was == NO_ROW)) {
            note_track(world, track, &box);
            track_remove(world, track);
        }
    }
    track_works_end(world, &works);
    if (box.min.x <= box.max.x)
        plots_refresh(world, box);
}
