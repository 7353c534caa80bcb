#include "command/link_edit.h"
#include "base/compass.h"
#include "command/cut_off_warning.h"
#include "sim/roads/edit.h"
#include "sim/roads/road_works.h"

enum {
    LINKS_PER_SIGN = 50
};

/* A world of just the styles. It borrows the rules. */
static World *scratch_new(const World *world)
{
    World *scratch = world_new();
    scratch->rules = world->rules;
    FOR_ROWS (row, &world->style) {
        scratch->style.rows.next_id = world->style.rows.id[row];
        table_add_copy(&scratch->style.rows, &world->style.rows, row);
    }
    return scratch;
}

static void scratch_free(World *scratch)
{
    scratch->rules = NULL;
    world_free(scratch);
}

static Row add_copy(World *scratch, const World *world, Row link)
{
    Segment line = link_segment(world, link);
    Row copy = table_add_copy(&scratch->link.rows, &world->link.rows, link),
        from = node_add(scratch, line.a), to = node_add(scratch, line.b);
    scratch->link.from_node[copy] = scratch->node.rows.id[from];
    scratch->link.to_node[copy] = scratch->node.rows.id[to];
    return copy;
}

/* Gives the parts that the edit changes, and who could then use each. */
static PartChanges try_out(const World *world, const Selection *selection, LinkEdit edit)
{
    World *scratch = scratch_new(world);
    LinkTable *link = &scratch->link;
    PartChanges changes = {0};
    FOR_EACH (part, selection) {
        Row copy = add_copy(scratch, world, part->link);
        Id from_node = link->from_node[copy];
        edit.change(scratch, copy, part->ahead, edit.command);
        link_lay(scratch, copy);
        bool turned = link->from_node[copy] != from_node;
        PartChange change = {*part,
                             {leg_access(scratch, copy, turned ? -1 : 1).may,
                              leg_access(scratch, copy, turned ? 1 : -1).may},
                             .moves_doors = edit.moves_doors};
        link->from_node[copy] = world->link.from_node[part->link];
        link->to_node[copy] = world->link.to_node[part->link];
        if (turned || table_rows_differ(&link->rows, copy, &world->link.rows, part->link))
            vec_push(&changes, change);
    }
    scratch_free(scratch);
    return changes;
}

Selection link_edit_check(const World *world, LinkEdit edit, Outcome *outcome)
{
    PartChanges changes = try_out(world, outcome->selection, edit);
    Selection changed = {0};
    FOR_EACH (change, &changes)
        selection_add(&changed, change->part);
    warn_of_cut_offs(world, &changes, outcome);
    vec_free(&changes);
    return changed;
}

void link_edit_apply(const Scene *scene, LinkEdit edit)
{
    World *world = scene->world;
    PartChanges changes = try_out(world, scene->selection, edit);
    RoadWorks works = road_works_begin(world);
    Map edited = {0}, turned = {0};
    FOR_EACH (change, &changes) {
        Row link = road_cut_out(world, &change->part);
        Id id = world->link.rows.id[link], from_node = world->link.from_node[link];
        link_lift(world, link);
        edit.change(world, link, change->part.ahead, edit.command);
        link_lay(world, link);
        map_set(&edited, id, edit.moves_doors);
        map_set(&turned, id, world->link.from_node[link] != from_node);
    }
    doors_turn_round(world, &turned);
    doors_renew(world, &edited);
    road_works_end(world, &works);
    map_free(&edited);
    map_free(&turned);
    vec_free(&changes);
}

double signs_labour_days(const World *world, size_t links)
{
    return world->rules->price.signs_labour_days * ceil((double)links / LINKS_PER_SIGN);
}

void describe_extent(Outcome *outcome, const Selection *changed)
{
    outcome_accept(outcome, "%.0f m of %s", changed->length_m, outcome->selection->name);
}

void describe_direction(const World *world, Flow flow, Outcome *outcome)
{
    Point heading = selection_heading(world, outcome->selection);
    if (flow != FLOW_BOTH)
        outcome_accept(outcome, "%s towards the %s", outcome->summary,
                       compass_name(point_scale(heading, flow == FLOW_FORWARD ? 1 : -1)));
}
