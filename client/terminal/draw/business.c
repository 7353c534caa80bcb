/* Players' companies, and what the open page has on the map: premises to let, and flows of goods.
 */
#include "client/terminal/draw/map.h"
#include <math.h>
#include <string.h>

static Colour good_ink(int64_t good)
{
    static const Colour inks[] = {COLOUR_ACCENT, COLOUR_LINK, COLOUR_GOOD, COLOUR_PLAYER};
    return inks[(size_t)good % COUNT_OF(inks)];
}

void map_draw_flows(Map *map, const Replica *replica)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_page_line);
    for (const PageLineRow *line; (line = replica_next(&rows));) {
        if (line->kind == LINE_FLOW)
            canvas_path(&map->picture, line->at, (Brush){good_ink(line->page_id), DEPTH_MARK});
    }
}

/* At its end, pointing the way that it came. */
static void paint_arrowhead(const Map *map, const PageLineRow *flow)
{
    Point from = flow->at.items[0], to = flow->at.items[flow->at.count - 1];
    double east = to.x - from.x, north = to.y - from.y;
    wchar_t head = flow->at.count == 1        ? L'↘'
                   : fabs(east) > fabs(north) ? (east > 0 ? L'→' : L'←')
                                              : (north > 0 ? L'↑' : L'↓');
    map_glyph(map, to, head, good_ink(flow->page_id));
}

void map_paint_business(const Map *map, const Replica *replica, const char *player)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_site);
    for (const SiteRow *site; (site = replica_next(&rows));) {
        bool own = strcmp(site->player, player) == 0;
        FOR_EACH (at, &site->at)
            map_label(map, *at, 0, "$",
                      STYLE(own ? COLOUR_ACCENT : COLOUR_PLAYER, COLOUR_LAND, .bold = true,
                            .reverse = own));
    }
    int premises = 0;
    rows = replica_rows(replica, LAYER_page_line);
    for (const PageLineRow *line; (line = replica_next(&rows));) {
        if (line->kind == LINE_FLOW && line->at.count)
            paint_arrowhead(map, line);
        if (line->kind != LINE_PREMISES || !line->at.count)
            continue;
        char *number = text_format("%d", ++premises);
        map_label(map, line->at.items[0], 0, number,
                  STYLE(COLOUR_LINK, COLOUR_LAND, .bold = true, .reverse = true));
        free(number);
    }
}
