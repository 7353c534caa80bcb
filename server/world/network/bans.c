/* Turns the bans that go by way of other links into runs of roads. One whose links all lie between
 * two roads is left as a ban on that turn. */
#include "base/luck.h"
#include "world/network/build.h"

typedef VEC(uint32_t) Courses;

/* One direction of a chain, as twice its index plus one if it is backwards; or NO_INDEX. */
static uint32_t course_of(const Build *build, Id link, Id from_node)
{
    const World *world = build->world;
    Row row = table_find(&world->link.rows, link);
    if (row == NO_ROW || world->link.step[row] == NO_INDEX ||
        (world->link.from_node[row] != from_node && world->link.to_node[row] != from_node))
        return NO_INDEX;
    const Step *step = &build->network->steps.items[world->link.step[row]];
    return 2 * step->chain + ((step->leg > 0) != (world->link.from_node[row] == from_node));
}

static Id other_end(const World *world, Id link, Id node)
{
    Row row = table_row(&world->link.rows, link);
    return leg_end_node(world, row, world->link.from_node[row] == node ? 1 : -1);
}

/* The chains between junctions that a ban's links lie on. False if an edit has parted them. */
static bool trace_ban(const Build *build, Row ban, Courses *courses)
{
    const World *world = build->world;
    Route via = turn_ban_via(world, ban);
    Id node = other_end(world, world->turn_ban.from_link[ban], world->turn_ban.node[ban]);
    courses->count = 0;
    for (size_t i = 0; i < via.count + 2; i++) {
        Id link = i == 0           ? world->turn_ban.from_link[ban]
                  : i <= via.count ? leg_link(via.items[i - 1])
                                   : world->turn_ban.to_link[ban];
        uint32_t course = course_of(build, link, node);
        if (course == NO_INDEX)
            return false;
        node = other_end(world, link, node);
        if (!build->network->chains.items[course / 2].inner &&
            (!courses->count || courses->items[courses->count - 1] != course))
            vec_push(courses, course);
    }
    return true;
}

bool *find_ban_ends(const Build *build)
{
    const World *world = build->world;
    bool *ends = memory_new(build->network->chains.count, sizeof *ends);
    FOR_ROWS (ban, &world->turn_ban) {
        const Id links[] = {world->turn_ban.from_link[ban], world->turn_ban.to_link[ban]};
        for (int i = 0; i < 2 && world->turn_ban.via[ban].size; i++) {
            uint32_t step = world->link.step[table_row(&world->link.rows, links[i])];
            if (step != NO_INDEX)
                ends[build->network->steps.items[step].chain] = true;
        }
    }
    return ends;
}

static void add_run(Network *network, const uint32_t *courses, size_t count, uint8_t users)
{
    vec_push(&network->banned_runs,
             (BannedRun){(uint32_t)network->banned_roads.count, (uint32_t)count, users});
    for (size_t i = 0; i < count; i++)
        vec_push(&network->banned_roads, courses[i]);
}

static uint32_t junction_at_end(const Network *network, uint32_t course)
{
    return network->chains.items[course / 2].junctions[!(course % 2)];
}

void trace_bans(Build *build)
{
    const World *world = build->world;
    Network *network = build->network;
    Courses courses = {0};
    FOR_ROWS (ban, &world->turn_ban) {
        uint8_t users = turn_ban_users(world, ban);
        if (!world->turn_ban.via[ban].size || !trace_ban(build, ban, &courses))
            continue;
        if (courses.count > 2)
            add_run(network, courses.items, courses.count, users);
        if (courses.count != 2)
            continue;
        uint64_t key = map_key(courses.items[0], courses.items[1]);
        map_set(&build->turn_bans, key, map_get(&build->turn_bans, key) | users);
        network->junctions.items[junction_at_end(network, courses.items[0])].rules_hash +=
            luck_mix(map_key(world->turn_ban.rows.id[ban], users));
    }
    vec_free(&courses);
}

uint8_t banned_between(const Build *build, const Road *from, const Road *to)
{
    return (uint8_t)map_get(
        &build->turn_bans, map_key(2 * from->chain + from->backward, 2 * to->chain + to->backward));
}

/* A ban with no `via` whose links do not meet holds at the next junction, by any road. */
static void run_to_next_junction(Build *build, Row ban)
{
    const World *world = build->world;
    Network *network = build->network;
    Id node = world->turn_ban.node[ban], from_link = world->turn_ban.from_link[ban];
    Id to_link = world->turn_ban.to_link[ban];
    uint32_t course = course_of(build, from_link, other_end(world, from_link, node));
    if (course == NO_INDEX || course_of(build, to_link, node) != NO_INDEX)
        return;
    uint32_t from = network->chains.items[course / 2].roads[course % 2];
    if (from == NO_INDEX)
        return;
    const Road *road = &network->roads.items[from];
    for (uint32_t i = 0; i < 2 * road->turn_count; i++) {
        uint32_t via = network->turns.items[road->first_turn + i / 2].to;
        uint32_t last = network_turn(network, via, i % 2 ? -(Leg)to_link : (Leg)to_link);
        if (last != NO_INDEX)
            add_run(network, (uint32_t[]){from, via, network->turns.items[last].to}, 3,
                    turn_ban_users(world, ban));
    }
}

void build_banned_runs(Build *build)
{
    Network *network = build->network;
    FOR_EACH (road, &network->banned_roads)
        *road = network->chains.items[*road / 2].roads[*road % 2];
    size_t runs = 0, roads = 0;
    FOR_EACH (each, &network->banned_runs) {
        BannedRun run = *each;
        const uint32_t *own = network->banned_roads.items + run.first;
        bool drivable = true;
        for (uint32_t i = 0; i < run.count; i++)
            drivable &= own[i] != NO_INDEX;
        if (!drivable)
            continue;
        network->banned_runs.items[runs++] = (BannedRun){(uint32_t)roads, run.count, run.users};
        for (uint32_t i = 0; i < run.count; i++)
            network->banned_roads.items[roads++] = own[i];
    }
    network->banned_runs.count = runs;
    network->banned_roads.count = roads;
    FOR_ROWS (ban, &build->world->turn_ban) {
        if (!build->world->turn_ban.via[ban].size)
            run_to_next_junction(build, ban);
    }
}
