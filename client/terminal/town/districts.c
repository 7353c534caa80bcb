#include "client/terminal/town/districts.h"
#include <math.h>
#include <string.h>

bool names_include(const char *names, const char *player)
{
    for (const char *name = names; *name; name += *name == '\n') {
        size_t size = strcspn(name, "\n");
        if (size == strlen(player) && strncmp(name, player, size) == 0)
            return true;
        name += size;
    }
    return false;
}

const DistrictRow *district_of(const Replica *replica, const char *player)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_district);
    for (const DistrictRow *district; (district = replica_next(&rows));) {
        if (names_include(district->stewards, player))
            return district;
    }
    return NULL;
}

/* Land belongs to the nearest centre, also beyond the outlines. */
const DistrictRow *district_at(const Replica *replica, Point place)
{
    const DistrictRow *nearest = NULL;
    double least_m = INFINITY;
    ReplicaCursor rows = replica_rows(replica, LAYER_district);
    for (const DistrictRow *district; (district = replica_next(&rows));) {
        FOR_EACH (centre, &district->at) {
            double distance_m = hypot(centre->x - place.x, centre->y - place.y);
            nearest = distance_m < least_m ? district : nearest;
            least_m = fmin(least_m, distance_m);
        }
    }
    return nearest;
}

const DistrictRow *district_governed(const Replica *replica, const char *player, Point place)
{
    return strcmp(player, "host") == 0 ? district_at(replica, place) : district_of(replica, player);
}

char *district_stewards(const DistrictRow *district)
{
    Text names = {0};
    text_append(&names, "%s", *district->stewards ? "" : "free");
    for (const char *name = district->stewards; *name; name += *name == '\n') {
        int size = (int)strcspn(name, "\n");
        text_append(&names, "%s%.*s", names.count ? ", " : "", size, name);
        name += size;
    }
    return names.items;
}

static void append_time_left(Text *text, long long minutes)
{
    long long hours = minutes / 60;
    if (hours >= 24)
        text_append(text, "%lldd %02lldh left", hours / 24, hours % 24);
    else
        text_append(text, "%lldh %02lldm left", hours, minutes % 60);
}

void season_describe(const Session *session, Text *text)
{
    const SeasonRow *season = replica_first(&session->replica, LAYER_season);
    const ScenarioRow *scenario = replica_first(&session->replica, LAYER_scenario);
    const TownRow *town = session_town(session);
    if (season && season->state == SEASON_RUNNING)
        append_time_left(text, season->minutes_left);
    else if (scenario && scenario->outcome == SCENARIO_PLAYING && scenario->days > town->day)
        append_time_left(text, (scenario->days - town->day) * 24 * 60 - town->minute);
    else if (season)
        text_append(text, "Season %s", season->state == SEASON_LOST ? "lost" : "over");
    else
        text_append(text, "%s", scenario ? "Scenario" : "Sandbox");
}
