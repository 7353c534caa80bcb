#include "inspector/html.h"
#include <string.h>

static void write_declaration(Page *page, const json_t *field)
{
    html_of(page, field, "<div><dt>{name}</dt><dd class=\"value\">");
    if (*json_text_at(field, "target"))
        html_of(page, field, "<a href=\"#{target}\">{target}</a>");
    else if (json_object_get(field, "choices"))
        html_of(page, field, "{choices}");
    else if (json_object_get(field, "max") &&
             json_number_value(json_object_get(field, "max")) < 1e9)
        html_of(page, field, "{type} <small>{min} to {max} {unit}</small>");
    else
        html_of(page, field, "{type} <small>{unit}</small>");
    html_of(page, field, "</dd><dd class=\"help\">{help}</dd></div>\n");
}

void page_components(Page *page, const json_t *components)
{
    html_begin(page, "component", "Components", components);
    html(page, "<h1>Components</h1><nav class=\"chips\" aria-label=\"Components\">");
    JSON_EACH (table, json_object_get(components, "components"))
        html_of(page, table, "<a href=\"#{name}\">{name} <small>{rows}</small></a>");
    html(page, "</nav>");
    JSON_EACH (table, json_object_get(components, "components")) {
        html_of(page, table,
                "<section id=\"{name}\"><h2>{name} <a href=\"entity?component={name}\">{rows} ");
        html(page, "$</a> <small>$$</small></h2><dl>\n",
             json_int_at(table, "rows") == 1 ? "row" : "rows", json_text_at(table, "help"),
             strcmp(json_text_at(table, "kind"), "history") == 0
                 ? " Only the newest rows are here; the save has all."
                 : "");
        JSON_EACH (field, json_object_get(table, "fields"))
            write_declaration(page, field);
        html(page, "</dl></section>");
    }
    html_end(page);
}

void page_systems(Page *page, const json_t *systems)
{
    double total_us = json_number_value(json_object_get(systems, "us_per_tick"));
    html_begin(page, "system", "Systems", systems);
    html(page, "<h1>Systems</h1><section><h2>");
    if (json_int_at(systems, "ticks_timed") == 0) {
        html(page, "In the order that they run <small>No tick has run since the server started.");
    } else {
        text_append(&page->html, "%.1f µs a tick ", total_us);
        html_of(page, systems,
                "<small>In the order that they run; means of the {ticks_timed} ticks since the "
                "server started.");
    }
    html(page, "</small></h2><dl>\n");
    JSON_EACH (system, json_object_get(systems, "systems")) {
        double mean_us = json_number_value(json_object_get(system, "us_per_tick"));
        html_of(page, system, "<div><dt><small>{order}</small> {name}</dt><dd class=\"value\">");
        text_append(&page->html,
                    "<progress value=\"%.4f\" aria-label=\"Share of a tick\"></progress> %.1f "
                    "<small>µs</small>",
                    total_us > 0 ? mean_us / total_us : 0, mean_us);
        html_of(page, system, "</dd><dd class=\"help\">{help}</dd></div>\n");
    }
    html(page, "</dl></section>");
    html_end(page);
}
