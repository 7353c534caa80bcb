/* Tells players where traffic has been in trouble. */
#include "view/layers/layers.h"

#define SAME_PLACE_M 150.0

enum {
    RECENT_TICKS = 1200,
    PLACES_MAX = 3,
};

typedef struct {
    Row latest;
    int times;
} Place;

static Point incident_point(const IncidentTable *incident, Row row)
{
    return (Point){incident->x_m[row], incident->y_m[row]};
}

static bool is_repeat(const IncidentTable *incident, Row a, Row b)
{
    return (incident->kind[a] == INCIDENT_UNREACHABLE) ==
               (incident->kind[b] == INCIDENT_UNREACHABLE) &&
           point_distance(incident_point(incident, a), incident_point(incident, b)) < SAME_PLACE_M;
}

static void add_place(const IncidentTable *incident, Place place, RowSet *rows)
{
    const char *street = table_text(&incident->rows, incident->street[place.latest]);
    Text text = {0};
    text_append(&text, "%s on %s",
                incident->kind[place.latest] == INCIDENT_UNREACHABLE ? "No way to a place"
                                                                     : "Gridlock",
                *street ? street : "an unnamed road");
    if (place.times > 1)
        text_append(&text, ", %d times", place.times);
    Point at = incident_point(incident, place.latest);
    rows_add(rows, &(IncidentRow){incident->rows.id[place.latest], text.items, {&at, 1}});
    vec_free(&text);
}

void list_incident(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const IncidentTable *incident = &views->world->incident;
    Place places[PLACES_MAX];
    size_t count = 0;
    /* Older rows leave memory once they are saved, which must not change what is shown. */
    Row kept = incident->rows.info->retention.rows;
    for (Row back = 1; back <= kept && back <= incident->rows.end; back++) {
        Row row = incident->rows.end - back;
        if (incident->tick[row] + RECENT_TICKS < world_tick(views->world))
            break;
        size_t i = 0;
        while (i < count && !is_repeat(incident, places[i].latest, row))
            i++;
        if (i < count)
            places[i].times++;
        else if (count < PLACES_MAX)
            places[count++] = (Place){row, 1};
    }
    while (count)
        add_place(incident, places[--count], rows);
}
