/* Car parks, and how full they are. */
#include "world/parking.h"
#include "view/layers/layers.h"

void list_car_park(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    IdList ids = {0};
    grid_find(&world->car_park_grid, tile_box(channel->key), &ids);
    FOR_EACH (id, &ids) {
        Row row = row_of(world, car_park, *id);
        Point at = car_park_point(world, row);
        if (tile_holds(channel->key, at))
            rows_add(rows, &(CarParkRow){*id,
                                         {&at, 1},
                                         text_of(world, car_park, name, row),
                                         world->car_park.places[row],
                                         parking_taken(world, (Parking){PARKING_CAR_PARK, *id}),
                                         world->car_park.restricted[row]});
    }
    vec_free(&ids);
}
