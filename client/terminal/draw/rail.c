/* Stations, level crossings and trains. */
#include "client/terminal/draw/map.h"
#include <math.h>

#define CROSSINGS_M_PER_DOT 6.0
#define NAMES_M_PER_DOT 30.0

static void paint_train(const Map *map, const TrainRow *train, double tick)
{
    static const wchar_t letters[TRAIN_KINDS] = {L'R', L'M', L'T'};
    double step_m = fmax(map->picture.camera.m_per_dot, 1);
    Colour ink = train->speed_dm_per_s ? COLOUR_VEHICLE : COLOUR_BAD;
    for (int step = (int)fmin((double)train->length_dm / 10 / step_m, 1000); step >= 0; step--)
        map_glyph(map, train_position(train, tick, step * step_m),
                  step ? L'▬' : letters[train->kind], ink);
}

void map_paint_rail(const Map *map, const Replica *replica, double tick)
{
    double m_per_dot = map->picture.camera.m_per_dot;
    ReplicaCursor rows = replica_rows(replica, LAYER_level_crossing);
    for (const LevelCrossingRow *crossing;
         m_per_dot <= CROSSINGS_M_PER_DOT && (crossing = replica_next(&rows));) {
        bool open = crossing->state == BARRIER_OPEN;
        FOR_EACH (at, &crossing->at)
            map_glyph(map, *at, open ? L'╳' : L'⊠', open ? COLOUR_TEXT : COLOUR_BAD);
    }
    rows = replica_rows(replica, LAYER_station);
    for (const StationRow *station; (station = replica_next(&rows));) {
        FOR_EACH (at, &station->at) {
            if (m_per_dot <= NAMES_M_PER_DOT && !map->look.measure)
                map_label(map, camera_step(&map->picture.camera, *at, 0, 1), 1, station->name,
                          STYLE(COLOUR_TEXT, COLOUR_PANEL));
            map_glyph(map, *at, L'▣', COLOUR_LINK);
        }
    }
    rows = replica_rows(replica, LAYER_train);
    for (const TrainRow *train; (train = replica_next(&rows));)
        paint_train(map, train, tick);
}
