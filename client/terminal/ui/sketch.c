#include "client/terminal/ui/sketch.h"
#include "protocol/command_line.h"

typedef struct {
    size_t count;
    Point items[];
} PointsArgument;

/* Two points are a rectangle's opposite corners. */
static void enclose(Sketch *sketch, Points corners)
{
    sketch->points.count = 0;
    FOR_EACH (corner, &corners) {
        vec_push(&sketch->points, *corner);
        if (corners.count == 2)
            vec_push(&sketch->points, (Point){corner->x, corners.items[corner == corners.items].y});
    }
    sketch->encloses = true;
}

static void take_argument(Sketch *sketch, const Parameter *parameter, const void *value)
{
    if (parameter->type == PARAMETER_POINTS) {
        const PointsArgument *points = value;
        for (size_t i = 0; i < points->count; i++)
            vec_push(&sketch->points, points->items[i]);
        sketch->joined |= parameter->use == USE_COURSE || parameter->use == USE_STROKE;
        if (parameter->use == USE_AREA && points->count > 1)
            enclose(sketch, (Points){points->items, points->count});
    } else if (parameter->use == USE_RADIUS) {
        sketch->radius_m = (double)*(const int64_t *)value;
    } else if (parameter->subject) {
        sketch->target = (Target){parameter->subject, *(const int64_t *)value};
    }
}

Sketch sketch_of(const char *line)
{
    Sketch sketch = {0};
    Command command;
    Error ignored;
    if (command_from_line(&command, line ? line : "", &ignored)) {
        FOR_EACH (parameter, command_info(command.kind))
            take_argument(&sketch, parameter, command_value(&command, parameter));
    }
    return sketch;
}

void sketch_draw(const Sketch *sketch, Map *map, const Replica *replica, Colour ink)
{
    Brush brush = {ink, DEPTH_MARK};
    size_t count = sketch->points.count;
    map_highlight(map, replica, sketch->target.subject, sketch->target.id, ink);
    if (sketch->joined)
        canvas_path(&map->picture, (Points){sketch->points.items, count}, brush);
    if (sketch->encloses)
        canvas_outline(&map->picture, (Points){sketch->points.items, count},
                       (Brush){COLOUR_ACCENT, DEPTH_MEASURE});
    if (sketch->radius_m > 0 && count) {
        canvas_circle(&map->picture, sketch->points.items[0], sketch->radius_m, brush);
        canvas_circle(&map->picture, sketch->points.items[count - 1], sketch->radius_m, brush);
    }
}

void sketch_free(Sketch *sketch)
{
    vec_free(&sketch->points);
}
