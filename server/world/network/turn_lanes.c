/* The lanes from which each turn may be made: as the arrows on the road say, or else by custom. */
#include "base/maths.h"
#include "world/network/build.h"
#include <string.h>

/* An arrow means no turn that is further than this from where it points. */
#define ARROW_SPREAD_DEG 65.0
/* A minor way must be this much nearer to an arrow than a main road is. */
#define MINOR_DEG 40.0

/* To the left. Any other word, or none, is straight on. */
static double arrow_deg(const char *word, size_t size)
{
    static const struct {
        const char *word;
        double deg;
    } arrows[] = {{"left", 90},          {"right", -90},      {"slight_left", 35},
                  {"slight_right", -35}, {"sharp_left", 135}, {"sharp_right", -135},
                  {"reverse", 180}};
    for (size_t i = 0; i < COUNT_OF(arrows); i++) {
        if (strlen(arrows[i].word) == size && memcmp(arrows[i].word, word, size) == 0)
            return arrows[i].deg;
    }
    return 0;
}

/* Which of the road's turns an arrow points at, or NO_INDEX. */
static uint32_t turn_towards(const Network *network, const Road *road, double deg)
{
    Point in = network->ends.items[road - network->roads.items].end.heading;
    uint32_t best = NO_INDEX;
    double best_deg = ARROW_SPREAD_DEG;
    for (uint32_t index = road->first_turn; index < road->first_turn + road->turn_count; index++) {
        const Turn *turn = &network->turns.items[index];
        if (!(turn->users & ACCESS_MOTOR) || (turn->side == TURN_ROUND) != (deg == 180))
            continue;
        Point out = network->ends.items[turn->to].start.heading;
        double own_deg = turn->side == TURN_ROUND
                             ? 180
                             : maths_atan2(point_cross(in, out), point_dot(in, out)) * 180 / PI;
        double off_deg = fabs(own_deg - deg) +
                         MINOR_DEG * (network->roads.items[turn->to].minor && !road->minor);
        if (off_deg < best_deg) {
            best = index;
            best_deg = off_deg;
        }
    }
    return best;
}

/* The last that are painted on it, or "". */
static const char *arrows_on(const Build *build, const Road *road)
{
    const LinkTable *link = &build->world->link;
    const Chain *chain = &build->network->chains.items[road->chain];
    for (uint32_t i = 0; i < chain->step_count; i++) {
        const Step *step =
            &build->network->steps
                 .items[chain->first_step + (road->backward ? i : chain->step_count - 1 - i)];
        Span arrows = ((step->leg > 0) != road->backward ? link->turn_lanes
                                                         : link->turn_lanes_back)[step->link];
        if (arrows.size)
            return table_text(&link->rows, arrows);
    }
    return "";
}

/* Gives the turns their marked traffic lanes, if there are arrows for just as many lanes as motor
 * vehicles or cars have. */
static void follow_arrows(const Build *build, const Road *road)
{
    Network *network = build->network;
    const Lane *lanes = &network->lanes.items[road->first_lane];
    const char *text = arrows_on(build, road);
    if (!*text)
        return;
    int marked = 1, motor = 0, count = 0, from_left[DRIVE_LANES_MAX];
    for (const char *bar = text; (bar = strchr(bar, '|')); bar++)
        marked++;
    for (int lane = 0; lane < road->lane_count; lane++)
        motor += lanes[lane].kind != LANE_CYCLE;
    for (int i = 0; i < road->lane_count; i++) {
        int lane = build->world->rules->traffic.drive_on_left ? i : road->lane_count - 1 - i;
        if (lanes[lane].kind == LANE_TRAFFIC || (lanes[lane].kind == LANE_BUS && marked == motor))
            from_left[count++] = lane;
    }
    for (int i = 0; count == marked && i < count;) {
        size_t size = strcspn(text, ";|");
        uint32_t turn = turn_towards(network, road, arrow_deg(text, size));
        /* The turn that it means lies further on. */
        if (turn == NO_INDEX)
            turn = turn_towards(network, road, 0);
        if (turn != NO_INDEX && lanes[from_left[i]].kind == LANE_TRAFFIC)
            network->turns.items[turn].lanes |= (uint16_t)(1u << from_left[i]);
        i += text[size] != ';';
        text += size + 1;
    }
}

/* Kerb turns go from the kerb, turns across from the middle of the road, and a road of three lanes
 * or more keeps its last for those, unless they lead only to minor ways. Reserved lanes lead
 * everywhere. */
void assign_lanes(const Build *build, const Road *road)
{
    Network *network = build->network;
    follow_arrows(build, road);
    uint16_t traffic[DRIVE_LANES_MAX], reserved = 0;
    int count = 0;
    for (int lane = 0; lane < road->lane_count; lane++) {
        if (network->lanes.items[road->first_lane + lane].kind == LANE_TRAFFIC)
            traffic[count++] = (uint16_t)(1u << lane);
        else
            reserved |= (uint16_t)(1u << lane);
    }
    bool has[TURN_STRAIGHT + 1] = {0};
    for (uint32_t i = 0; i < road->turn_count; i++) {
        const Turn *turn = &network->turns.items[road->first_turn + i];
        has[turn->side] |= road->minor || !network->roads.items[turn->to].minor;
    }

    for (uint32_t i = 0; i < road->turn_count; i++) {
        Turn *turn = &network->turns.items[road->first_turn + i];
        int first = 0, last = count - 1;
        if (turn->side == TURN_STRAIGHT)
            last -= count >= 3 && has[TURN_ACROSS];
        else if (turn->side == TURN_KERB)
            last = has[TURN_STRAIGHT] ? 0 : (has[TURN_ACROSS] ? (count - 1) / 2 : last);
        else if (turn->side == TURN_ROUND || has[TURN_STRAIGHT])
            first = last;
        else if (has[TURN_KERB])
            first = count / 2;
        bool marked = turn->lanes != 0;
        turn->lanes |= reserved;
        for (int lane = first; !marked && count > 0 && lane <= last; lane++)
            turn->lanes |= traffic[lane];
    }
}
