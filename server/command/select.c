#include "command/select.h"
#include "command/line_plan.h"

static Points points_argument(const Command *command, ParameterUse use)
{
    const size_t *count = command_argument(command, use, SUBJECT_NONE);
    return count ? (Points){(const Point *)(count + 1), *count} : (Points){0};
}

bool command_select(const World *world, const Command *command, Selection *selection, Error *error)
{
    *selection = (Selection){0};
    const char *street = command_argument(command, USE_STREET, SUBJECT_NONE);
    if (!street)
        return true;
    const int64_t *link = command_argument(command, USE_PLACE, SUBJECT_LINK),
                  *node = command_argument(command, USE_PLACE, SUBJECT_NODE);
    const bool *whole = command_argument(command, USE_WHOLE_RUN, SUBJECT_NONE);
    Selector selector = {
        .link = link ? *link : 0,
        .at = points_argument(command, USE_AT),
        .whole = whole && *whole,
        .street = street,
        .classes = command_argument(command, USE_CLASSES, SUBJECT_NONE),
        .near = points_argument(command, USE_NEAR),
        .between = points_argument(command, USE_BETWEEN),
        .area = points_argument(command, USE_AREA),
    };
    if (node && !*node != selector_spreads(&selector))
        return error_set(error, "give either node, or one of street, between and area");
    return (node && *node) || selection_find(world, &selector, selection, error);
}

PointList command_selected_ends(const World *world, const Command *command)
{
    Selection selection;
    PointList ends = line_plan_ends(world, command);
    if (command_select(world, command, &selection, &(Error){""})) {
        FOR_EACH (part, &selection) {
            Segment line = part_segment(world, part);
            vec_push(&ends, line.a);
            vec_push(&ends, line.b);
        }
    }
    vec_free(&selection);
    return ends;
}
