/* Laying track and taking it up. */
#include "command/rail_owners.h"
#include "command/rail_warning.h"
#include "command/street_rails.h"
#include "command/track_course.h"
#include "sim/land/lots.h"
#include "sim/rail/track_works.h"

#define TRACK_REACH_M 25.0

static TrackPlan plan_of(const LayTrackCommand *command)
{
    return (TrackPlan){command->kind, command->level, command->single ? TRACK_SINGLE : TRACK_DOUBLE,
                       .name = command->name};
}

bool check_lay_track(const World *world, const LayTrackCommand *command, Outcome *outcome)
{
    static const char *const where[TRACK_LEVELS] = {"", " on a viaduct", " in a tunnel"};
    if (command->level == TRACK_STREET)
        return street_rails_check_laying(world, points_of(&command->points), outcome);
    TrackPlan plan = plan_of(command);
    TrackCourse course;
    bool ok =
        track_course_plan(world, points_of(&command->points), &plan, &course, &outcome->error);
    vec_free(&course.points);
    if (!ok)
        return false;
    outcome->cost = track_cost(world, plan.level, plan.way, course.length_m);
    outcome_accept(outcome, "%.0f m of %s track%s", course.length_m,
                   enum_track_way.values[plan.way], where[plan.level]);
    if (course.joins)
        outcome_accept(outcome, "%s, joined to other track in %d place%s", outcome->summary,
                       course.joins, course.joins == 1 ? "" : "s");
    if (course.level_crossings)
        outcome_accept(outcome, "%s, with %d level crossing%s", outcome->summary,
                       course.level_crossings, course.level_crossings == 1 ? "" : "s");
    return true;
}

void apply_lay_track(const Scene *scene, const LayTrackCommand *command)
{
    World *world = scene->world;
    Points points = points_of(&command->points);
    if (command->level == TRACK_STREET) {
        street_rails_lay(world, points);
        return;
    }
    TrackPlan plan = plan_of(command);
    plan.deed = scene->deed;
    plan.player = rail_owner(scene);
    TrackCourse course;
    bool ok = track_course_plan(world, points, &plan, &course, &(Error){""});
    assert(ok);
    TrackWorks works = track_works_begin(world);
    track_course_build(world, &course, &plan);
    track_works_end(world, &works);
    plots_refresh(world, ring_box(points));
    vec_free(&course.points);
}

/* One of the two is NO_ROW. */
typedef struct {
    Row track, link;
} Target;

static Target target_of(const World *world, const RemoveTrackCommand *command)
{
    Point at = command->at.items[0];
    Row track = command->street ? NO_ROW : track_near(world, at, TRACK_REACH_M);
    Row link = street_rails_near(
        world, at,
        track == NO_ROW ? TRACK_REACH_M : segment_distance(track_segment(world, track), at));
    return (Target){link == NO_ROW ? track : NO_ROW, link};
}

static Point middle_of(const World *world, Row track)
{
    return segment_at(track_segment(world, track), 0.5);
}

static Row station_on(const World *world, Row track)
{
    return station_near(world, middle_of(world, track),
                        world->track.length_m[track] / 2 + TRACK_REACH_M);
}

static bool goes_with(const World *world, Row track, Row first)
{
    return district_at(world, middle_of(world, track)) ==
               district_at(world, middle_of(world, first)) &&
           strcmp(text_of(world, track, player, track), text_of(world, track, player, first)) ==
               0 &&
           (station_on(world, track) == NO_ROW ||
            station_on(world, track) == station_on(world, first));
}

static IdList run_of(const World *world, Row first, bool whole)
{
    IdList ids = {0};
    Leg start = (Leg)world->track.rows.id[first];
    vec_push(&ids, (Id)start);
    for (int sign = -1; whole && sign <= 1; sign += 2) {
        for (Leg leg = track_only_onward(world, sign * start);
             leg && goes_with(world, leg_track(world, leg), first);
             leg = track_only_onward(world, leg)) {
            if (leg == sign * start)
                return ids;
            vec_push(&ids, (Id)abs(leg));
        }
    }
    return ids;
}

bool check_remove_track(const World *world, const RemoveTrackCommand *command, Outcome *outcome)
{
    const TrackTable *track = &world->track;
    Target target = target_of(world, command);
    if (target.link != NO_ROW)
        return street_rails_check_removal(world, target.link, command->whole, outcome);
    if (target.track == NO_ROW)
        return error_set(&outcome->error, "there %s within %.0f m",
                         command->street ? "are no rails in a street" : "is no track",
                         TRACK_REACH_M);
    if (!rail_check_owner(world, text_of(world, track, player, target.track), "track", outcome))
        return false;
    IdList ids = run_of(world, target.track, command->whole);
    Map taken = {0};
    double length_m = 0;
    FOR_EACH (id, &ids) {
        map_add(&taken, *id);
        Row row = row_of(world, track, *id);
        length_m += track->length_m[row];
        outcome->cost.labour_days +=
            REMOVAL_SHARE *
            track_cost(world, TRACK_GROUND, track->way[row], track->length_m[row]).labour_days;
    }
    warn_of_lines_over(world, GUIDEWAY_TRACK, &taken, outcome);
    map_free(&taken);
    vec_free(&ids);
    return outcome_accept(outcome, "the removal of %.0f m of track", length_m);
}

void apply_remove_track(const Scene *scene, const RemoveTrackCommand *command)
{
    World *world = scene->world;
    Target target = target_of(world, command);
    if (target.link != NO_ROW) {
        street_rails_remove(world, target.link, command->whole);
        return;
    }
    IdList ids = run_of(world, target.track, command->whole);
    Box box = EMPTY_BOX;
    TrackWorks works = track_works_begin(world);
    FOR_EACH (id, &ids) {
        box = box_join(box, segment_box(track_segment(world, row_of(world, track, *id))));
        track_remove(world, row_of(world, track, *id));
    }
    track_works_end(world, &works);
    plots_refresh(world, box);
    vec_free(&ids);
}
