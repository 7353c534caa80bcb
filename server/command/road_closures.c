/* Closing roads between two times, and opening them again. */
#include "command/cut_off_warning.h"
#include "command/link_edit.h"
#include "schema/rule_keys.h"
#include "schema/users.h"
#include "sim/roads/edit.h"
#include "sim/roads/road_works.h"
#include "world/closures.h"
#include <inttypes.h>
#include <string.h>

enum {
    CLOSED_LINKS_MAX = 10000
};

static bool parse_minute(const World *world, const char *name, const char *text, int32_t *minute,
                         Error *error)
{
    char *copy = text_format("%s", strcmp(text, "24:00") == 0 ? "00:00" : text);
    *minute = (int32_t)(world_minute(world) % DAY_MINUTES);
    bool ok = strcasecmp(text, "now") == 0 || rule_parse_time(copy, minute, error);
    free(copy);
    return ok || error_context(error, "%s", name);
}

static bool plan_closure(const World *world, const CloseRoadCommand *command, Closure *closure,
                         Error *error)
{
    int32_t from, until;
    *closure = (Closure){.daily = command->daily};
    if (!users_parse(command->who, &closure->users, error))
        return error_context(error, "who");
    if (!closure->users || closure->users & ACCESS_FOOT)
        return error_set(error, "who: a closure is for vehicles; set_access keeps walkers out");
    if (!parse_minute(world, "from", command->from, &from, error) ||
        !parse_minute(world, "until", command->until, &until, error))
        return false;
    closure->from_minute = (uint16_t)from;
    closure->minutes =
        (uint32_t)((until - from + DAY_MINUTES) % DAY_MINUTES + command->more_days * DAY_MINUTES);
    if (closure->minutes == 0)
        return error_set(error, "it would open as it closes; more_days=1 makes that a whole day");
    if (command->daily && command->more_days)
        return error_set(error, "a daily closure lasts under a day; set_access closes for good");
    closure->day = world_day(world) + command->in_days;
    int64_t ends_in = from + (int64_t)closure->minutes - world_minute(world);
    /* Today's hours may be over, and last night's of a daily one not yet. */
    if (!command->in_days && ends_in <= 0)
        closure->day++;
    else if (!command->in_days && command->daily && ends_in > DAY_MINUTES)
        closure->day--;
    return true;
}

static bool is_same(const Closure *a, const Closure *b, int64_t today)
{
    bool both_begun = a->daily && a->day <= today + 1 && b->day <= today + 1 && a->day <= b->day;
    return a->users == b->users && a->from_minute == b->from_minute && a->minutes == b->minutes &&
           a->daily == b->daily && (a->day == b->day || both_begun);
}

/* The selected parts whose links have a closure, or those that have not. It must be like `like`,
 * unless that is NULL. */
static Selection parts_with(const World *world, const Selection *selection, const Closure *like,
                            bool wanted)
{
    Map links = {0};
    FOR_ROWS (row, &world->closure) {
        Closure closure = closure_at(world, row);
        if (!like || is_same(&closure, like, world_day(world)))
            map_set(&links, world->closure.link[row], 1);
    }
    Selection parts = {0};
    FOR_EACH (part, selection) {
        if (link_style(world, part->link)->up.count &&
            (map_get(&links, world->link.rows.id[part->link]) != 0) == wanted)
            selection_add(&parts, *part);
    }
    map_free(&links);
    return parts;
}

static void warn_of_closure(const World *world, const Selection *parts, uint8_t users,
                            Outcome *outcome)
{
    PartChanges changes = {0};
    FOR_EACH (part, parts)
        vec_push(&changes, (PartChange){*part,
                                        {leg_access(world, part->link, 1).may & ~users,
                                         leg_access(world, part->link, -1).may & ~users},
                                        .is_closure = true});
    warn_of_cut_offs(world, &changes, outcome);
    vec_free(&changes);
}

static void describe_closure(const World *world, const Closure *closure, Outcome *outcome)
{
    Text times = {0};
    closure_times_text(&times, closure);
    if (closure->daily && closure->day > world_day(world))
        text_append(&times, ", first on day %" PRId64, closure->day);
    outcome_accept(outcome, "%s closed to %s %s", outcome->summary,
                   users_in_words(closure->users).text, times.items);
    vec_free(&times);
}

bool check_close_road(const World *world, const CloseRoadCommand *command, Outcome *outcome)
{
    Closure closure;
    if (!plan_closure(world, command, &closure, &outcome->error))
        return false;
    Selection parts = parts_with(world, outcome->selection, &closure, false);
    size_t count = parts.count;
    outcome->cost.labour_days = signs_labour_days(world, count);
    describe_extent(outcome, &parts);
    describe_closure(world, &closure, outcome);
    warn_of_closure(world, &parts, closure.users, outcome);
    vec_free(&parts);
    if (!count)
        return outcome_unchanged(outcome, "no vehicle may use the road then as it is");
    return world->closure.rows.count + count <= CLOSED_LINKS_MAX ||
           error_set(&outcome->error,
                     "a town's closures may cover %d links in all; reopen_road makes room",
                     CLOSED_LINKS_MAX);
}

void apply_close_road(const Scene *scene, const CloseRoadCommand *command)
{
    World *world = scene->world;
    Closure closure;
    bool ok = plan_closure(world, command, &closure, &(Error){""});
    assert(ok);
    closure.deed = scene->deed;
    Selection parts = parts_with(world, scene->selection, &closure, false);
    RoadWorks works = road_works_begin(world);
    Map traffic = traffic_by_link(world, &works);
    FOR_EACH (part, &parts) {
        Row link = road_cut_out(world, part);
        closure_add(world, world->link.rows.id[link], &closure);
        map_set(&traffic, world->link.rows.id[link],
                map_get(&traffic, world->link.rows.id[part->link]));
    }
    closures_enforce(world, &traffic);
    map_free(&traffic);
    road_works_end(world, &works);
    vec_free(&parts);
}

bool check_reopen_road(const World *world, const ReopenRoadCommand *command, Outcome *outcome)
{
    (void)command;
    Selection parts = parts_with(world, outcome->selection, NULL, true);
    describe_extent(outcome, &parts);
    bool any = parts.count > 0;
    vec_free(&parts);
    return any ? outcome_accept(outcome, "%s, open at all times", outcome->summary)
               : outcome_unchanged(outcome, "the road has no closure");
}

void apply_reopen_road(const Scene *scene, const ReopenRoadCommand *command)
{
    (void)command;
    World *world = scene->world;
    Selection parts = parts_with(world, scene->selection, NULL, true);
    RoadWorks works = road_works_begin(world);
    Map opened = {0};
    FOR_EACH (part, &parts) {
        Row link = road_cut_out(world, part);
        map_set(&opened, world->link.rows.id[link], 1);
    }
    FOR_ROWS (row, &world->closure) {
        if (map_get(&opened, world->closure.link[row]))
            table_remove(&world->closure.rows, row);
    }
    closures_enforce(world, &(Map){0});
    road_works_end(world, &works);
    map_free(&opened);
    vec_free(&parts);
}
