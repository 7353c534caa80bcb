#include "found/lots/townships.h"
#include "base/maths.h"

#define PEOPLE_PER_TOWNSHIP 80000.0
/* A city's wide roads and large buildings take this many times the street that a town's would. */
#define SPRAWL 1.4

/* A frontage within the town, and where it comes in some order. */
typedef struct {
    const Frontage *frontage;
    double order_m;
} Member;

typedef struct {
    Member *items;
    size_t count;
} Party;

static Point middle_of(const Frontage *frontage)
{
    return segment_at(frontage->line, 0.5);
}

static double length_of(const Frontage *frontage)
{
    return point_distance(frontage->line.a, frontage->line.b);
}

static int compare_members(const void *a, const void *b)
{
    const Member *first = a, *second = b;
    return first->order_m != second->order_m ? COMPARE(first->order_m, second->order_m)
                                             : COMPARE(first->frontage, second->frontage);
}

/* Returns their length. */
static double find_centre(Party party, Point *centre)
{
    Point sum = {0, 0};
    double total_m = 0;
    FOR_EACH (member, &party) {
        sum = point_step(sum, middle_of(member->frontage), length_of(member->frontage));
        total_m += length_of(member->frontage);
    }
    *centre = point_scale(sum, 1 / total_m);
    return total_m;
}

/* The direction in which they are most spread out. */
static Point longest_way(Party party, Point centre)
{
    double xx = 0, xy = 0, yy = 0;
    FOR_EACH (member, &party) {
        Point out = point_sub(middle_of(member->frontage), centre);
        xx += out.x * out.x;
        xy += out.x * out.y;
        yy += out.y * out.y;
    }
    double angle = maths_atan2(2 * xy, xx - yy) / 2;
    return (Point){maths_cos(angle), maths_sin(angle)};
}

/* Cuts them across their longest way, again and again, into parts with as much street each. */
static void divide(Townships *townships, Party party, size_t parts, size_t links)
{
    Point centre;
    size_t near_parts = parts / 2, cut = 0;
    double left_m = find_centre(party, &centre) * (double)near_parts / (double)parts;
    if (parts == 1 || party.count == 1) {
        Township township = {centre, memory_new(links, sizeof(bool)), {0}};
        FOR_EACH (member, &party)
            township.links[member->frontage->link] = true;
        vec_push(townships, township);
        return;
    }
    Point way = longest_way(party, centre);
    FOR_EACH (member, &party)
        member->order_m = point_dot(middle_of(member->frontage), way);
    vec_sort(&party, compare_members);
    while (left_m > 0 && cut + 1 < party.count)
        left_m -= length_of(party.items[cut++].frontage);
    divide(townships, (Party){party.items, cut}, near_parts, links);
    divide(townships, (Party){party.items + cut, party.count - cut}, parts - near_parts, links);
}

static Township *nearest(const Townships *townships, Point at)
{
    Township *best = townships->items;
    FOR_EACH (township, townships) {
        if (point_distance(township->centre, at) < point_distance(best->centre, at))
            best = township;
    }
    return best;
}

/* Makes a kind's weights into shares. With none, all are equal. */
static void share_out(Townships *townships, BuildingKind kind)
{
    double sum = 0;
    FOR_EACH (township, townships)
        sum += township->share[kind];
    FOR_EACH (township, townships)
        township->share[kind] =
            sum > 0 ? township->share[kind] / sum : 1 / (double)townships->count;
}

/* Farms go where the fields are. Offices and industry then even out the townships' jobs, which
 * gathers them in the middle of the city. */
static void share_buildings(Townships *townships, const int64_t *places)
{
    double farms = most((double)places[BUILDING_FARM], 0);
    double each = (farms + most((double)places[BUILDING_OFFICE], 0) +
                   most((double)places[BUILDING_INDUSTRY], 0)) /
                  (double)townships->count;
    share_out(townships, BUILDING_FARM);
    FOR_EACH (township, townships)
        township->share[BUILDING_OFFICE] = township->share[BUILDING_INDUSTRY] =
            most(each - farms * township->share[BUILDING_FARM], 0);
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++)
        share_out(townships, kind);
}

Townships townships_divide(const World *world, uint32_t population, const int64_t *places,
                           double street_m)
{
    Townships townships = {0};
    size_t parts = (size_t)round(population / PEOPLE_PER_TOWNSHIP);
    if (parts < 2 || street_m == 0)
        return townships;
    Frontages frontages = {0};
    VEC(Member) members = {0};
    zoning_survey(world, NULL, street_m * SPRAWL, false, &frontages);
    FOR_EACH (frontage, &frontages) {
        if (frontage->rank < 1)
            vec_push(&members, (Member){frontage, 0});
    }
    if (members.count)
        divide(&townships, (Party){members.items, members.count}, parts, world->link.rows.end);

    /* The country goes to the nearest. A field counts for less the further out it lies. */
    FOR_EACH (frontage, &frontages) {
        if (frontage->rank < 1)
            continue;
        Township *township = nearest(&townships, middle_of(frontage));
        double away_m = most(point_distance(township->centre, middle_of(frontage)), 1);
        township->links[frontage->link] = true;
        township->share[BUILDING_FARM] +=
            frontage->by_field * length_of(frontage) / (away_m * away_m);
    }
    share_buildings(&townships, places);
    vec_free(&members);
    vec_free(&frontages);
    return townships;
}

void townships_free(Townships *townships)
{
    FOR_EACH (township, townships)
        free(township->links);
    vec_free(townships);
}
