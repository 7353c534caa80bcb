#include "world/air_agents.h"
#include "world/check.h"

static const char *agent_fault(const World *world, Row row, Map *names)
{
    const AgentTable *agent = &world->agent;
    Callsign callsign = agent_callsign(world, row);
    if ((callsign.pilot == PILOT_TOWN) != !*callsign.owner)
        return "must have an owner, unless it is the town's";
    if (callsign.pilot != PILOT_TOWN && !map_add(names, agent_key(callsign)))
        return "has the name of another of its owner's";
    if (agent->since_tick[row] > agent->boxed_tick[row] ||
        agent->boxed_tick[row] > world_tick(world))
        return "has its ticks out of order";
    Vector at = agent_position(world, row);
    return most(most(fabs(at.x), fabs(at.y)), fabs(at.z)) > 2 * MAP_LIMIT_M ? "is far off the map"
                                                                            : NULL;
}

static const char *encounter_fault(const World *world, Row row, Map *pairs)
{
    const EncounterTable *encounter = &world->encounter;
    if (encounter->first[row] >= encounter->second[row] ||
        !map_add(pairs, map_key(encounter->first[row], encounter->second[row])))
        return "must name a pair once, the lower id first";
    if (encounter->kind[row] != AIR_NEAR_MISS && encounter->kind[row] != AIR_COLLISION)
        return "is neither a near miss nor a collision";

    Flight first = agent_flight(world, table_row(&world->agent.rows, encounter->first[row]));
    Flight second = agent_flight(world, table_row(&world->agent.rows, encounter->second[row]));
    FlightBatch batch;
    batch.count = 0;
    batch_add(&batch, &second);
    batch_test(&batch, &first);
    if (batch.time_s[0] != encounter->time_s[row] ||
        batch.distance_m[0] != encounter->distance_m[row])
        return "does not follow from its agents' flights";
    return encounter->time_s[row] < air_now_s(world) ? "is overdue" : NULL;
}

static const char *delivery_fault(const World *world, Row row, Map *drones)
{
    Id drone = world->delivery.agent[row];
    if (drone && world->agent.pilot[table_row(&world->agent.rows, drone)] != PILOT_TOWN)
        return "is carried by an agent that is not the town's";
    return drone && !map_add(drones, drone) ? "shares its drone" : NULL;
}

static const char *risk_fault(const World *world, Row row, Map *nodes)
{
    int64_t node = world->junction_risk.node[row];
    return node < 1 || node > INT32_MAX || !map_add(nodes, (uint64_t)node)
               ? "must name a node of its own"
               : NULL;
}

bool air_check(const World *world, Error *error)
{
    return check_rows(world, &world->agent.rows, agent_fault, error) &&
           check_rows(world, &world->encounter.rows, encounter_fault, error) &&
           check_rows(world, &world->delivery.rows, delivery_fault, error) &&
           check_rows(world, &world->junction_risk.rows, risk_fault, error);
}

bool air_open(World *world, Error *error)
{
    if (!air_check(world, error))
        return false;
    FOR_ROWS (row, &world->agent) {
        agent_enrol(world, row);
        agent_box(world, row);
    }
    FOR_ROWS (row, &world->encounter)
        encounter_index(world, row);
    FOR_ROWS (row, &world->junction_risk)
        map_set(&world->air.risk_ids, (uint64_t)world->junction_risk.node[row],
                world->junction_risk.rows.id[row]);
    return true;
}

void air_free(Air *air)
{
    FOR_EACH (tenant, &air->tenants)
        vec_free(&tenant->encounters);
    vec_free(&air->slots);
    vec_free(&air->tenants);
    vec_free(&air->free_slots);
    box_index_free(&air->boxes);
    vec_free(&air->found);
    map_free(&air->agent_ids);
    map_free(&air->owned);
    vec_free(&air->due);
    map_free(&air->risk_ids);
    vec_free(&air->announced);
    vec_free(&air->words);
    vec_free(&air->recent);
}
