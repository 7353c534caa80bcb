#include "sim/receivership.h"
#include "sim/economy/public_debt.h"
#include "sim/scores.h"
#include "world/crises.h"
#include <string.h>

static bool is_at_risk(const World *world, Row district)
{
    return world->rules->debt.patience_days && world->rules->caretaker.enabled &&
           district_has_steward(world, district) && district_is_insolvent(world, district);
}

uint32_t takeover_days_left(const World *world, Row district)
{
    double left =
        (double)world->rules->debt.patience_days - world->district.insolvent_days[district];
    return is_at_risk(world, district) ? (uint32_t)most(left, 1) : 0;
}

uint32_t receivership_days_left(const World *world, Row district)
{
    Row season = season_running(world);
    return season != NO_ROW && *score_ousted(world, district)
               ? world->season.last_day[season] + 1 - world_day(world)
               : world->district.receivership_days[district];
}

Row district_lost_by(const World *world, const char *player)
{
    if (season_running(world) == NO_ROW)
        return NO_ROW;
    FOR_ROWS (row, &world->district) {
        for (const char *name = score_ousted(world, row); *name; name += *name == '\n') {
            size_t length = strcspn(name, "\n");
            if (length == strlen(player) && strncmp(name, player, length) == 0)
                return row;
            name += length;
        }
    }
    return NO_ROW;
}

static void take_over(World *world, Row district)
{
    char *names = district_stewards(world, district, ", ");
    news_tell(world, NO_ROW, district_point(world, district),
              "The caretaker has taken %s from %s, as it cannot pay the %s that it owes",
              text_of(world, district, name, district), names,
              sum_text((double)debt_owed_cents(world, district)).text);
    free(names);
    if (season_running(world) != NO_ROW)
        score_oust(world, district);
    FOR_ROWS (row, &world->steward) {
        if (world->steward.district[row] == district_id(district))
            table_remove(&world->steward.rows, row);
    }
    FOR_ROWS (row, &world->aid) {
        if (world->aid.district[row] == district_id(district))
            table_remove(&world->aid.rows, row);
    }
    world->district.insolvent_days[district] = 0;
    world->district.receivership_days[district] = (uint32_t)world->rules->debt.receivership_days;
}

void receivership_close_day(World *world)
{
    DistrictTable *district = &world->district;
    FOR_ROWS (row, district) {
        district->receivership_days[row] -= district->receivership_days[row] > 0;
        uint32_t left = takeover_days_left(world, row);
        if (left == 0) {
            district->insolvent_days[row] -= district->insolvent_days[row] > 0;
        } else if (left == 1) {
            take_over(world, row);
        } else {
            district->insolvent_days[row]++;
            news_tell(world, row, district_point(world, row),
                      "%s is insolvent. Unless that is mended, the caretaker takes it over in %u "
                      "day%s",
                      text_of(world, district, name, row), left - 1, left == 2 ? "" : "s");
        }
    }
}
