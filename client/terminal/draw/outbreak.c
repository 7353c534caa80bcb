/* The marks of an outbreak: closed buildings, the ill, and persons whom players hold. */
#include "client/terminal/draw/map.h"
#include <string.h>

bool map_is_held(const Replica *replica, int64_t person)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_held);
    for (const HeldRow *held; (held = replica_next(&rows));) {
        if (held->person == person)
            return true;
    }
    return false;
}

const HeldRow *map_held_by(const Replica *replica, const char *player)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_held);
    const HeldRow *held = replica_next(&rows);
    while (held && strcmp(held->player, player) != 0)
        held = replica_next(&rows);
    return held;
}

void map_paint_outbreak(const Map *map, const Replica *replica)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_shutdown);
    for (const ShutdownRow *shutdown; (shutdown = replica_next(&rows));) {
        FOR_EACH (at, &shutdown->at)
            map_glyph(map, *at, shutdown->quarantine ? L'Q' : L'Ø', COLOUR_ACCENT);
    }
    /* The sociable come last, so that they win a shared cell. */
    for (int sociable = 0; sociable <= 1; sociable++) {
        rows = replica_rows(replica, LAYER_patient);
        for (const PatientRow *patient; (patient = replica_next(&rows));) {
            if (patient->sociable == sociable && patient->at.count &&
                !map_is_held(replica, patient->person))
                map_label(
                    map, patient->at.items[0], 0, sociable ? "&" : "+",
                    STYLE(sociable ? COLOUR_PLAYER : COLOUR_BAD, COLOUR_LAND, .reverse = true));
        }
    }
}

void map_paint_held(const Map *map, const HeldRow *held, Point holder)
{
    char *text = text_format("☺ %s", held->name);
    map_label(map, camera_step(&map->picture.camera, holder, 0, 1), 0, text,
              STYLE(held->ill ? COLOUR_BAD : COLOUR_TEXT, COLOUR_PANEL, .bold = true));
    free(text);
}
