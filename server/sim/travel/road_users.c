#include "sim/travel/road_users.h"
#include "world/roads.h"

static int64_t hours_of(uint32_t day, uint8_t hour)
{
    return (int64_t)day * DAY_HOURS + hour;
}

RoadUsers road_users(const World *world, Id link)
{
    const DriveTable *drive = &world->drive;
    Hour now = counting_hour(world);
    int64_t first_hour = hours_of(now.day, now.hour) - DAY_HOURS;
    RoadUsers users = {.first = drive->rows.end};
    uint32_t left = drive->rows.info->retention.rows;
    for (Row row = drive->rows.end; row-- > 0 && left > 0;) {
        if (!drive->rows.id[row])
            continue;
        if (hours_of(drive->day[row], drive->hour[row]) < first_hour)
            break;
        left--;
        users.first = row;
        Route route = table_route(&drive->rows, drive->route[row]);
        uint32_t passes = 0;
        FOR_EACH (leg, &route)
            passes += leg_link(*leg) == link;
        while (passes-- > 0)
            vec_push(&users, row);
    }
    return users;
}

void road_users_spread(const World *world, Id link, double *percents)
{
    const DriveTable *drive = &world->drive;
    RoadUsers users = road_users(world, link);
    Map vehicles = {0};
    FOR_EACH (row, &users)
        map_add(&vehicles, drive->vehicle[*row]);
    for (Row row = users.first; row < drive->rows.end; row++) {
        if (!drive->rows.id[row] || !map_get(&vehicles, drive->vehicle[row]))
            continue;
        Route route = table_route(&drive->rows, drive->route[row]);
        FOR_EACH (leg, &route) {
            Row other = table_find(&world->link.rows, leg_link(*leg));
            if (other != NO_ROW)
                percents[other] =
                    (isnan(percents[other]) ? 0 : percents[other]) + 100.0 / (double)users.count;
        }
    }
    map_free(&vehicles);
    vec_free(&users);
}
