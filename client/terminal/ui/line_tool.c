#include "client/terminal/ui/line_tool.h"
#include <ctype.h>
#include <inttypes.h>

static const char *const verbs[STOP_EDITS] = {"add", "move", "remove"};

void line_tool_next_headway(LineTool *tool)
{
    static const int minutes[] = {2, 3, 5, 10, 15, 20, 30, 60};
    size_t next = 0;
    while (next < COUNT_OF(minutes) && minutes[next] <= tool->every_min)
        next++;
    tool->every_min = minutes[next % COUNT_OF(minutes)];
}

void line_tool_append(Text *order, const LineTool *tool)
{
    text_append(order, "build_line mode=%s every_min=%d ring=%d payer=%s stops=",
                enum_transit_mode.values[tool->mode], tool->every_min, tool->ring,
                enum_payer.values[tool->firm ? PAYER_FIRM : PAYER_AUTO]);
}

char *line_tool_change(const LineTool *tool, Points marks, Point at)
{
    if (tool->edit != EDIT_MOVE)
        return text_format("%s_stop line=%" PRId64 " at=%.0f,%.0f", verbs[tool->edit], tool->line,
                           at.x, at.y);
    return marks.count ? text_format("move_stop line=%" PRId64 " from=%.0f,%.0f to=%.0f,%.0f",
                                     tool->line, marks.items[marks.count - 1].x,
                                     marks.items[marks.count - 1].y, at.x, at.y)
                       : NULL;
}

void line_tool_describe(Text *text, const LineTool *tool, size_t marks)
{
    const char *mode = enum_transit_mode.values[tool->mode];
    if (tool->line)
        text_append(text, "Stops: %s one%s", verbs[tool->edit],
                    tool->edit == EDIT_MOVE && !marks ? "; mark it first" : "");
    else
        text_append(text, "%c%s %s, every %d min%s: %zu stop%s marked", toupper(*mode), mode + 1,
                    tool->ring ? "ring" : "line", tool->every_min,
                    tool->firm ? ", your firm's" : "", marks, marks == 1 ? "" : "s");
}
