#include "world/access.h"
#include "world/roads.h"

enum {
    USERS = 5
};

/* The order of every list of columns here. */
static const uint8_t user_bits[USERS] = {ACCESS_CAR, ACCESS_LORRY, ACCESS_BUS, ACCESS_BICYCLE,
                                         ACCESS_FOOT};

typedef struct {
    uint8_t *of[USERS];
} Permissions;

static Permissions permissions(const LinkTable *link, Leg leg)
{
    if (leg > 0)
        return (Permissions){{link->car, link->lorry, link->bus, link->bicycle, link->foot}};
    return (Permissions){
        {link->car_back, link->lorry_back, link->bus_back, link->bicycle_back, link->foot_back}};
}

Rights leg_rights(const World *world, Row link, Leg leg)
{
    Permissions columns = permissions(&world->link, leg);
    Rights rights = {0};
    for (int user = 0; user < USERS; user++) {
        Permission permission = columns.of[user][link];
        rights.barred |= permission == PERMISSION_NO ? user_bits[user] : 0;
        rights.only_to_reach |= permission == PERMISSION_DESTINATION ? user_bits[user] : 0;
    }
    return rights;
}

void leg_set_rights(World *world, Row link, Leg leg, Rights rights)
{
    Permissions columns = permissions(&world->link, leg);
    for (int user = 0; user < USERS; user++) {
        columns.of[user][link] = rights.barred & user_bits[user]          ? PERMISSION_NO
                                 : rights.only_to_reach & user_bits[user] ? PERMISSION_DESTINATION
                                                                          : PERMISSION_YES;
    }
}

static uint8_t too_big(const World *world, Row link)
{
    double height_m = world->link.max_height_m[link], weight_t = world->link.max_weight_t[link];
    uint8_t users = 0;
    for (VehicleKind kind = 0; (height_m > 0 || weight_t > 0) && kind < VEHICLE_KINDS; kind++) {
        const VehicleRules *vehicle = &world->rules->vehicle[kind];
        if ((height_m > 0 && vehicle->height_m > height_m) ||
            (weight_t > 0 && vehicle->weight_t > weight_t))
            users |= (uint8_t)(1u << kind);
    }
    return users;
}

Access leg_access(const World *world, Row link, Leg leg)
{
    Rights rights = leg_rights(world, link, leg);
    uint8_t may = leg_lane_users(world, link, leg) & (uint8_t)~world->link.closed[link];
    may &= (uint8_t) ~(rights.barred | too_big(world, link));
    if (world->link.rails[link] &&
        leg_lane_users(world, link, leg) & ~world->link.closed[link] & ACCESS_BUS)
        may |= ACCESS_TRAM;
    return (Access){may, may & (rights.only_to_reach | world->link.clearing[link])};
}

uint8_t link_users(const World *world, Row link)
{
    return leg_access(world, link, 1).may | leg_access(world, link, -1).may;
}

uint8_t link_lawful_users(const World *world, Row link)
{
    return (leg_lane_users(world, link, 1) & ~leg_rights(world, link, 1).barred) |
           (leg_lane_users(world, link, -1) & ~leg_rights(world, link, -1).barred);
}

typedef struct {
    bool *of[USERS];
} Flags;

static uint8_t unflagged(Flags flags, Row row)
{
    uint8_t users = 0;
    for (int user = 0; user < USERS && flags.of[user]; user++)
        users |= flags.of[user][row] ? 0 : user_bits[user];
    return users;
}

static void flag_all_but(Flags flags, Row row, uint8_t users)
{
    for (int user = 0; user < USERS && flags.of[user]; user++)
        flags.of[user][row] = !(users & user_bits[user]);
}

static Flags barred_at(const NodeTable *node)
{
    return (Flags){
        {node->bars_car, node->bars_lorry, node->bars_bus, node->bars_bicycle, node->bars_foot}};
}

uint8_t node_passers(const World *world, Row node)
{
    return unflagged(barred_at(&world->node), node);
}

void node_set_barrier(World *world, Row node, const char *name, uint8_t passers)
{
    world->node.barrier[node] = table_store_text(&world->node.rows, name);
    flag_all_but(barred_at(&world->node), node, passers);
}

static Flags spared_by(const TurnBanTable *ban)
{
    return (Flags){{ban->spares_car, ban->spares_lorry, ban->spares_bus, ban->spares_bicycle}};
}

uint8_t turn_ban_users(const World *world, Row ban)
{
    return unflagged(spared_by(&world->turn_ban), ban);
}

void turn_ban_set_users(World *world, Row ban, uint8_t users)
{
    flag_all_but(spared_by(&world->turn_ban), ban, users);
}
