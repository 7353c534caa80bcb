/* The part of a comparison's page that is about people. */
#include "lab/report/html.h"
#include "lab/time/comparison.h"
#include "world/land.h"
#include "world/roads.h"
#include "world/society.h"
#include <string.h>

enum {
    LIVES_OF_EACH_KIND = 25,
    MAP_MARKS_MAX = 5000,
};

static Point home_of(const Comparison *comparison, const Life *life)
{
    int side = life->rows[1] != NO_ROW;
    const World *town = comparison->towns[side];
    return building_point(town, find_of(town, building, town->person.home[life->rows[side]]));
}

static void write_map(Text *html, const Comparison *comparison)
{
    const World *town = comparison->towns[1];
    Point first = home_of(comparison, comparison->lives.items);
    Box box = {first, first};
    FOR_ROWS (row, &town->person) {
        Point home = building_point(town, find_of(town, building, town->person.home[row]));
        box = box_join(box, (Box){home, home});
    }
    box = box_grow(box, 60);
    double dot_m = most(box.max.x - box.min.x, box.max.y - box.min.y) / 180;
    text_append(html,
                "<figure><svg class=map role=img aria-label='Their homes' viewBox='%.0f %.0f %.0f "
                "%.0f'><path stroke='#c5c9ce' stroke-width='%.1f' stroke-linecap='round' d='",
                box.min.x, -box.max.y, box.max.x - box.min.x, box.max.y - box.min.y, dot_m * 0.8);
    FOR_ROWS (row, &town->link) {
        Point from = node_point(town, find_of(town, node, town->link.from_node[row]));
        Point to = node_point(town, find_of(town, node, town->link.to_node[row]));
        text_append(html, "M%.0f %.0fL%.0f %.0f", from.x, -from.y, to.x, -to.y);
    }
    text_append(html, "'/><g fill='#c2410c' fill-opacity='.45'>");
    for (size_t i = 0; i < comparison->lives.count && i < MAP_MARKS_MAX; i++) {
        Point home = home_of(comparison, &comparison->lives.items[i]);
        text_append(html, "<circle cx='%.0f' cy='%.0f' r='%.1f'/>", home.x, -home.y, dot_m);
    }
    text_append(html, "</g></svg><figcaption>Where they live.</figcaption></figure>");
}

/* Appends how someone who is in the other town left this one, if they did. */
static void describe_absence(Text *text, const World *town, const World *other, Row person)
{
    const DepartedTable *departed = &town->departed;
    FOR_ROWS (row, departed) {
        if (memcmp(departed->genome[row], other->person.genome[person], sizeof *departed->genome) ==
            0) {
            text_append(text, "%s on day %u, aged %u", enum_fate.values[departed->fate[row]],
                        departed->day[row], departed->age[row]);
            return;
        }
    }
    text_append(text, "never born, or never came");
}

static void write_life(Text *html, const Comparison *comparison, const Life *life)
{
    int present = life->rows[1] != NO_ROW;
    const World *known = comparison->towns[present];
    report_append(html, "<tr><td>%s", text_of(known, person, name, life->rows[present]));
    text_append(html, " <small>%u</small>", known->person.age[life->rows[present]]);
    for (int side = 0; side < 2; side++) {
        Text words = {0};
        for (Facet facet = 0; facet < FACETS; facet++) {
            if (!life_differs(life, facet))
                continue;
            text_append(&words, "%s", words.count ? "; " : "");
            if (life->rows[side] == NO_ROW)
                describe_absence(&words, comparison->towns[side], known, life->rows[present]);
            else
                life_describe(&words, comparison->towns[side], life->rows[side], facet);
        }
        report_append(html, "<td>%s", words.items);
        vec_free(&words);
    }
}

void comparison_report_lives(Text *html, const Comparison *comparison)
{
    if (comparison->lives.count == 0)
        return;
    text_append(html, "<h2>Lives that went differently</h2>");
    write_map(html, comparison);
    const Life *life = comparison->lives.items, *end = life + comparison->lives.count;
    for (Facet facet = 0; facet < FACETS; facet++) {
        const Life *first = life;
        while (life < end && life_differs(life, facet))
            life++;
        if (life == first)
            continue;
        text_append(html, "<details%s><summary>%td %s%s</summary>",
                    facet <= FACET_SCHOOL ? " open" : "", life - first,
                    facet ? "whose greatest difference is in " : "in one town only",
                    facet ? facet_names[facet] : "");
        report_append(html, "<table><tr><th>Who<th class=a>%s<th class=b>%s", comparison->names[0],
                      comparison->names[1]);
        for (const Life *each = first; each < life && each < first + LIVES_OF_EACH_KIND; each++)
            write_life(html, comparison, each);
        text_append(html, "</table>%s</details>",
                    life - first > LIVES_OF_EACH_KIND ? "<p><code>--json</code> lists the rest."
                                                      : "");
    }
}
