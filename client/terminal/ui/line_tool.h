/* client/terminal/ui/line_tool.h
 *
 * The settings of the tool that draws a line, or changes the stops of one.
 */
#pragma once
#include "protocol/replica.h"

typedef enum {
    EDIT_ADD,
    EDIT_MOVE,
    EDIT_REMOVE,
    STOP_EDITS,
} StopEdit;

typedef struct {
    TransitMode mode;
    int every_min;
    bool ring, firm;
    int64_t line; /* The one whose stops it changes, or 0. */
    StopEdit edit;
} LineTool;

#define LINE_TOOL_DEFAULTS                                                                         \
    {                                                                                              \
        .every_min = 5                                                                             \
    }

void line_tool_next_headway(LineTool *tool);
/* Appends its order for a new line, as far as the `=` before the stops. */
void line_tool_append(Text *order, const LineTool *tool);
/* Its order for a line's stops, for the caller to free. NULL until one that is to move is marked.
 */
char *line_tool_change(const LineTool *tool, Points marks, Point at);
void line_tool_describe(Text *text, const LineTool *tool, size_t marks);
