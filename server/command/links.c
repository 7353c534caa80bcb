/* Changes to a run of links that leave its course as it is. */
#include "command/handlers.h"
#include "sim/roads/edit.h"
#include "sim/roads/road_works.h"
#include "sim/roads/run.h"
#include "sim/roads/sections.h"
#include "sim/roads/strip.h"

enum {
    RUN_LINKS_MAX = 1000,
    LINKS_PER_SIGN = 50,
};

/* Free the run either way. */
static bool find_run(const World *world, int64_t link, bool whole, Run *run, Error *error)
{
    *run = run_through(world, row_of(world, link, link), whole);
    return run->count <= RUN_LINKS_MAX ||
           error_set(error, "the run has %zu links, and the limit is %d at a time; use whole=no",
                     run->count, RUN_LINKS_MAX);
}

static double signs_labour_days(const World *world, size_t links)
{
    return world->rules->price.signs_labour_days * ceil((double)links / LINKS_PER_SIGN);
}

typedef struct {
    World *world;
    RoadWorks works;
    Run run;
} Job;

static Job job_begin(World *world, int64_t link, bool whole)
{
    return (Job){world, road_works_begin(world),
                 run_through(world, row_of(world, link, link), whole)};
}

/* Lays every link again, which is safe after any change that leaves its ends where they were. */
static void job_end(Job *job)
{
    FOR_EACH (each, &job->run) {
        link_lift(job->world, each->link);
        link_lay(job->world, each->link);
    }
    road_works_end(job->world, &job->works);
    vec_free(&job->run);
}

/* Whether each link can have a right of way this wide. Adds up the land that they would take. */
static bool check_land(const World *world, const Run *run, double width_m, double *taken_m2,
                       Error *error)
{
    IdList buildings = {0};
    Id road = 0;
    *taken_m2 = 0;
    FOR_EACH (each, run) {
        Strip strip = link_strip(world, each->link);
        if (width_m <= strip.width_m || world->link.tunnel[each->link])
            continue;
        *taken_m2 += (width_m - strip.width_m) * world->link.length_m[each->link];
        strip.width_m = width_m;
        strip_find_buildings(world, strip, (Strips){0}, &buildings);
        road = road ? road : strip_neighbour(world, strip, each->link).link;
    }
    return (buildings_allow(world, &buildings, error) &&
            (!road || error_set(error, "the right of way of link %u is in the way", road))) ||
           error_context(error, "no room for %g m", width_m);
}

static bool accept_run(Outcome *outcome, const Run *run, const char *what, double taken_m2)
{
    if (taken_m2 > 0)
        return outcome_accept(outcome, "%.0f m of %s, taking %.0f square metres of land",
                              run->length_m, what, taken_m2);
    return outcome_accept(outcome, "%.0f m of %s, on no new land", run->length_m, what);
}

static void renew_doors(const Job *job)
{
    Map links = {0};
    FOR_EACH (each, &job->run)
        map_set(&links, job->world->link.rows.id[each->link], 1);
    doors_renew(job->world, &links);
    map_free(&links);
}

/* What is there is repaved at half the price of new. */
static Cost repaving_cost(const World *world, const Run *run, double width_m)
{
    Cost cost = {0};
    FOR_EACH (each, run)
        cost = cost_sum(cost,
                        road_cost(world, world->link.length_m[each->link],
                                  most(width_m - link_width_m(world, each->link) / 2, width_m / 2),
                                  world->link.bridge[each->link]));
    return cost;
}

/* Whether a link is turned round before it gets a style, so that `up` runs the way of the run. */
static bool turns_for(const World *world, const RunLink *each, const Style *layout)
{
    return each->against && !(layout->up.count && (world->link.oneway[each->link] ||
                                                   world->link.roundabout[each->link]));
}

/* Only links whose lanes change are repaved. One that just takes the style's name is surveyed. */
static bool price_restyling(const World *world, const Run *run, Id style, Outcome *outcome)
{
    const Style *layout = style_layout(world, style);
    Run repaved = {0};
    size_t changed = 0;
    FOR_EACH (each, run) {
        Style present = *link_style(world, each->link);
        if (turns_for(world, each, layout))
            present = lanes_turned_round(&present);
        bool same = style_has_lanes_of(&present, layout);
        if (!same)
            vec_push(&repaved, *each);
        changed += !same || world->link.style[each->link] != style;
    }
    outcome->cost = repaving_cost(world, &repaved, layout->width_m);
    outcome->cost.labour_days =
        most(outcome->cost.labour_days, (double)changed * world->rules->price.zoning_labour_days);
    vec_free(&repaved);
    return changed > 0;
}

bool check_restyle_road(const World *world, const RestyleRoadCommand *command, Outcome *outcome)
{
    Run run;
    Id style;
    double taken_m2;
    bool ok =
        find_run(world, command->link, command->whole, &run, &outcome->error) &&
        find_style(world, command->style, &style, &outcome->error) &&
        check_land(world, &run, style_layout(world, style)->width_m, &taken_m2, &outcome->error);
    if (ok && !price_restyling(world, &run, style, outcome)) {
        outcome_unchanged(outcome, "the road is %s already", command->style);
    } else if (ok) {
        const Style *layout = style_layout(world, style);
        bool oneway =
            layout->up.count && (!layout->down.count || world->link.oneway[run.items[0].link]);
        char *what = text_format("%s%s", oneway ? "one-way " : "", command->style);
        accept_run(outcome, &run, what, taken_m2);
        free(what);
    }
    vec_free(&run);
    return ok;
}

void apply_restyle_road(const Scene *scene, const RestyleRoadCommand *command)
{
    World *world = scene->world;
    LinkTable *link = &world->link;
    Job job = job_begin(world, command->link, command->whole);
    Id style = style_named(world, command->style);
    FOR_EACH (each, &job.run) {
        if (turns_for(world, each, style_layout(world, style)))
            road_turn_round(world, each->link);
        /* A ring that has been a footpath is one-way again. */
        link->oneway[each->link] |= link->roundabout[each->link];
        link->style[each->link] = style;
    }
    renew_doors(&job);
    job_end(&job);
}

static bool check_width(const World *world, const Run *run, double width_m, Outcome *outcome)
{
    double widest_m = 0, changed = 0, taken_m2;
    FOR_EACH (each, run) {
        double own_m = link_width_m(world, each->link);
        widest_m = most(widest_m, own_m);
        changed += round_cm(most(width_m, own_m)) != world->link.right_of_way_m[each->link];
    }
    if (width_m > 0 && width_m < widest_m)
        return error_set(&outcome->error, "the road itself is %g m wide", widest_m);
    if (changed == 0)
        return outcome_unchanged(outcome, "its right of way is %g m already",
                                 most(width_m, widest_m));
    if (!check_land(world, run, width_m, &taken_m2, &outcome->error))
        return false;
    outcome->cost.labour_days =
        world->rules->price.zoning_labour_days * (changed + taken_m2 / (PLOT_M * PLOT_M));
    return outcome_accept(outcome, "%.0f m of road in a right of way of %g m, %g m spare",
                          run->length_m, most(width_m, widest_m), most(width_m - widest_m, 0));
}

bool check_set_right_of_way(const World *world, const SetRightOfWayCommand *command,
                            Outcome *outcome)
{
    Run run;
    bool ok = find_run(world, command->link, command->whole, &run, &outcome->error) &&
              check_width(world, &run, (double)command->width_m, outcome);
    vec_free(&run);
    return ok;
}

void apply_set_right_of_way(const Scene *scene, const SetRightOfWayCommand *command)
{
    Job job = job_begin(scene->world, command->link, command->whole);
    FOR_EACH (each, &job.run)
        scene->world->link.right_of_way_m[each->link] = (double)command->width_m;
    job_end(&job);
}

static bool lacks_lane_back(const World *world, Row link)
{
    return link_style(world, link)->up.count && !link_style(world, link)->down.count;
}

/* A link with no lane back is repaved in its class's two-way style, and needs the land for that. */
static bool check_two_way(const World *world, const Run *run, Outcome *outcome)
{
    double taken_m2 = 0;
    bool ok = true;
    for (RoadKind kind = 0; ok && kind < ROAD_KINDS; kind++) {
        Run widened = {0};
        FOR_EACH (each, run) {
            if (world->link.kind[each->link] == kind && lacks_lane_back(world, each->link))
                vec_push(&widened, *each);
        }
        int lanes = world->rules->road[kind].lanes;
        double width_m = style_layout_for(world, kind, lanes, lanes).width_m, more_m2;
        ok = check_land(world, &widened, width_m, &more_m2, &outcome->error);
        outcome->cost = cost_sum(outcome->cost, repaving_cost(world, &widened, width_m));
        taken_m2 += more_m2;
        vec_free(&widened);
    }
    return ok && accept_run(outcome, run, "two-way road", taken_m2);
}

static bool opposes(const RunLink *each, Flow flow)
{
    return flow == (each->against ? FLOW_FORWARD : FLOW_BACK);
}

static bool check_flow(const World *world, const Run *run, Flow flow, Outcome *outcome)
{
    const LinkTable *link = &world->link;
    Row first = run->items[0].link;
    if (!link_style(world, first)->up.count)
        return error_set(&outcome->error, "link %u has no lanes for vehicles",
                         link->rows.id[first]);
    size_t changed = 0;
    FOR_EACH (each, run) {
        if (link->roundabout[each->link])
            return error_set(&outcome->error, "link %u is part of a roundabout",
                             link->rows.id[each->link]);
        changed += link_style(world, each->link)->up.count &&
                   (link->oneway[each->link] != (flow != FLOW_BOTH) || opposes(each, flow));
    }
    if (changed == 0)
        return outcome_unchanged(outcome, "the road is %s already",
                                 flow == FLOW_BOTH ? "two-way" : "one-way in that direction");
    outcome->cost.labour_days = signs_labour_days(world, changed);
    if (flow == FLOW_BOTH)
        return check_two_way(world, run, outcome);
    return outcome_accept(outcome, "%.0f m of road, one-way towards node %u", run->length_m,
                          flow == FLOW_FORWARD ? link->to_node[first] : link->from_node[first]);
}

bool check_set_oneway(const World *world, const SetOnewayCommand *command, Outcome *outcome)
{
    Run run;
    bool ok = find_run(world, command->link, command->whole, &run, &outcome->error) &&
              check_flow(world, &run, command->flow, outcome);
    vec_free(&run);
    return ok;
}

void apply_set_oneway(const Scene *scene, const SetOnewayCommand *command)
{
    World *world = scene->world;
    Job job = job_begin(world, command->link, command->whole);
    FOR_EACH (each, &job.run) {
        RoadKind kind = world->link.kind[each->link];
        int lanes = world->rules->road[kind].lanes;
        world->link.oneway[each->link] = command->flow != FLOW_BOTH;
        if (command->flow == FLOW_BOTH && lacks_lane_back(world, each->link))
            world->link.style[each->link] = style_for(world, kind, lanes, lanes);
        if (opposes(each, command->flow))
            road_turn_round(world, each->link);
    }
    if (command->flow == FLOW_BOTH)
        renew_doors(&job);
    job_end(&job);
}

bool check_set_limit(const World *world, const SetLimitCommand *command, Outcome *outcome)
{
    Run run;
    bool ok = find_run(world, command->link, command->whole, &run, &outcome->error);
    size_t changed = 0;
    FOR_EACH (each, &run)
        changed += world->link.speed_limit_kmh[each->link] != command->kmh;
    outcome->cost.labour_days = signs_labour_days(world, changed);
    if (ok && changed)
        outcome_accept(outcome, "%.0f m of road at %d km/h", run.length_m, (int)command->kmh);
    else if (ok)
        outcome_unchanged(outcome, "its limit is %d km/h already", (int)command->kmh);
    vec_free(&run);
    return ok;
}

void apply_set_limit(const Scene *scene, const SetLimitCommand *command)
{
    Job job = job_begin(scene->world, command->link, command->whole);
    FOR_EACH (each, &job.run)
        scene->world->link.speed_limit_kmh[each->link] = (uint8_t)command->kmh;
    job_end(&job);
}
