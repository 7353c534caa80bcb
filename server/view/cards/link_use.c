/* Who may use a link, in plain words. */
#include "schema/users.h"
#include "view/cards/card.h"
#include "world/roads.h"

static void describe_access(Card card, const char *label, Access access)
{
    uint8_t freely = access.may & (uint8_t)~access.only_to_reach;
    Text text = {0};
    if (freely || !access.may)
        text_append(&text, "%s", users_in_words(freely).text);
    if (access.only_to_reach)
        text_append(&text, "%s%s only to reach an address", freely ? "; " : "",
                    users_in_words(access.only_to_reach).text);
    card_line(card, label, "%s", text.items);
    vec_free(&text);
}

char *direction_label(const World *world, Row link, Leg leg)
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
