#include "client/terminal/ui/track_tool.h"

void track_tool_append(Text *order, const TrackTool *tool)
{
    const char *payer = enum_payer.values[tool->firm ? PAYER_FIRM : PAYER_AUTO];
    if (tool->what == TRACK_TOOL_STATION)
        text_append(order, "build_station payer=%s at=", payer);
    else
        text_append(order, "lay_track level=%s kind=%s single=%d payer=%s points=",
                    enum_track_level.values[tool->what], enum_train_kind.values[tool->kind],
                    tool->single, payer);
}

void track_tool_describe(Text *text, const TrackTool *tool)
{
    if (tool->what == TRACK_TOOL_STATION)
        text_append(text, "Station");
    else if (tool->what == TRACK_STREET)
        text_append(text, "Track: rails in the street");
    else
        text_append(text, "Track: %s, %s, %s", enum_track_level.values[tool->what],
                    enum_train_kind.values[tool->kind], tool->single ? "single" : "double");
    if (tool->firm)
        text_append(text, "; your firm pays");
}
