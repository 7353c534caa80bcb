/* Who may use a link, in plain words. */
#include "view/cards/card.h"
#include "world/roads.h"

/* Such as "walkers, bicycles and buses". */
static void name_users(Text *text, uint8_t users)
{
    static const struct {
        uint8_t user;
        const char *name;
    } names[] = {{ACCESS_FOOT, "walkers"},
                 {ACCESS_BICYCLE, "bicycles"},
                 {ACCESS_CAR, "cars"},
                 {ACCESS_LORRY, "lorries"},
                 {ACCESS_BUS, "buses"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!(users & names[i].user))
            continue;
        users &= (uint8_t)~names[i].user;
        text_append(text, "%s%s", names[i].name,
                    !users                ? ""
                    : users & (users - 1) ? ", "
                                          : " and ");
    }
}

static void describe_access(Card card, const char *label, Access access)
{
    uint8_t freely = access.may & (uint8_t)~access.only_to_reach;
    Text text = {0};
    if (freely == ACCESS_ALL || !access.may)
        text_append(&text, freely ? "everyone" : "nobody");
    else
        name_users(&text, freely);
    if (access.only_to_reach) {
        text_append(&text, "%s", freely ? "; " : "");
        name_users(&text, access.only_to_reach);
        text_append(&text, " only to reach an address");
    }
    card_line(card, label, "%s", text.items);
    vec_free(&text);
}

/* Such as "Going north". */
static char *direction_label(const World *world, Row link, Leg leg)
{
    Point along = point_scale(segment_direction(link_segment(world, link)), leg);
    return text_format("Going %s", fabs(along.x) > fabs(along.y)
                                       ? (along.x > 0 ? "east" : "west")
                                       : (along.y > 0 ? "north" : "south"));
}

void describe_link_use(Card card, Row row)
{
    const World *world = card.world;
    const LinkTable *link = &world->link;
    Access along = leg_access(world, row, 1), back = leg_access(world, row, -1);
    uint8_t compared =
        link->oneway[row] && !(back.may & ACCESS_VEHICLES) ? ACCESS_FOOT : ACCESS_ALL;
    bool differ = ((along.may ^ back.may) | (along.only_to_reach ^ back.only_to_reach)) & compared;
    if (!differ)
        describe_access(card, "Open to", along);
    for (Leg leg = 1; leg >= -1; leg -= 2) {
        char *label = direction_label(world, row, leg);
        if (differ)
            describe_access(card, label, leg > 0 ? along : back);
        if (leg < 0 && leg_limit_kmh(world, row, leg) != link->speed_limit_kmh[row])
            card_line(card, "Limit back", "%d km/h, g%s", leg_limit_kmh(world, row, leg),
                      label + 1);
        free(label);
    }
    if (link->max_height_m[row] > 0)
        card_line(card, "Height limit", "%g m", link->max_height_m[row]);
    if (link->max_weight_t[row] > 0)
        card_line(card, "Weight limit", "%g t", link->max_weight_t[row]);
    if (link->headway_s[row])
        card_line(card, "Sails", "every %.0f min", ceil(link->headway_s[row] / 60.0));
}
