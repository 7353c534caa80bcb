#include "inspector/html.h"
#include <string.h>

static bool has_type(const json_t *field, const char *type)
{
    return strcmp(json_text_at(field, "type"), type) == 0;
}

static void write_components(Page *page, const json_t *list)
{
    const char *chosen = json_text_at(list, "component");
    json_t *counts = json_object_get(list, "counts");
    html(page, "<nav class=\"chips\" aria-label=\"Components\">");
    html(page, *chosen ? "<a href=\"entity\">all</a>"
                       : "<a href=\"entity\" aria-current=\"page\">all</a>");
    for (void *at = json_object_iter(counts); at; at = json_object_iter_next(counts, at)) {
        const char *name = json_object_iter_key(at);
        const json_t *count = json_object_iter_value(at);
        bool current = strcmp(name, chosen) == 0;
        if (!current && json_integer_value(count) == 0)
            continue;
        html(page, "<a href=\"entity?component=$\"", name);
        html(page, current ? " aria-current=\"page\">$ <small>" : ">$ <small>", name);
        html_value(page, count);
        html(page, "</small></a>");
    }
    html(page, "</nav>");
}

static void write_page_link(Page *page, const json_t *list, json_int_t number, const char *words)
{
    if (number < 1 || number > json_int_at(list, "pages") || number == json_int_at(list, "page")) {
        html(page, "<span>$</span>", words);
        return;
    }
    text_append(&page->html, "<a href=\"entity?page=%lld", number);
    if (*json_text_at(list, "component"))
        html_of(page, list, "&amp;component={component}");
    if (*json_text_at(list, "field"))
        html_of(page, list, "&amp;field={field}&amp;value={value}");
    html(page, "\">$</a>", words);
}

static void write_pager(Page *page, const json_t *list)
{
    if (json_int_at(list, "pages") == 1 && json_int_at(list, "page") == 1)
        return;
    html(page, "<nav class=\"pager\" aria-label=\"Pages\">");
    write_page_link(page, list, 1, "First");
    write_page_link(page, list, json_int_at(list, "page") - 1, "Previous");
    html_of(page, list, "<b>{page} of {pages}</b>");
    write_page_link(page, list, json_int_at(list, "page") + 1, "Next");
    write_page_link(page, list, json_int_at(list, "pages"), "Last");
    html(page, "</nav>");
}

static bool is_listed(const json_t *field)
{
    return !has_type(field, "polygon") && !has_type(field, "line") && !has_type(field, "route") &&
           strcmp(json_text_at(field, "name"), "name") != 0;
}

static void write_listed(Page *page, const json_t *list, const json_t *entity)
{
    html_of(page, entity,
            "<tr><th scope=\"row\"><a "
            "href=\"entity?eid={eid}\">{eid}</a></th><td><bdi>{name}</bdi></td>");
    JSON_EACH (field, json_object_get(list, "fields")) {
        const json_t *value =
            json_object_get(json_object_get(entity, "values"), json_text_at(field, "name"));
        if (!is_listed(field))
            continue;
        html(page, json_is_number(value) ? "<td class=\"number\">" : "<td dir=\"auto\">");
        if (*json_text_at(field, "target") && json_is_integer(value)) {
            html_of(page, field, "<a href=\"entity?eid={target}:");
            text_append(&page->html, "%lld\">%lld</a>", json_integer_value(value),
                        json_integer_value(value));
        } else {
            html_value(page, value);
        }
        html(page, "</td>");
    }
    html(page, "</tr>\n");
}

void page_entities(Page *page, const json_t *list)
{
    html_begin(page, "entity", "Entities", list);
    html_of(page, list, "<div class=\"title\"><h1>Entities <small>{total}");
    if (*json_text_at(list, "field"))
        html_of(page, list, " whose {field} is {value}");
    html(page, "</small></h1><form action=\"entity\"><input name=\"eid\" aria-label=\"Entity\" "
               "placeholder=\"person:12\" required><button>Open</button></form></div>");
    write_components(page, list);
    html(page, "<div class=\"wide\" tabindex=\"0\"><table><thead><tr><th>eid</th><th>name</th>");
    JSON_EACH (field, json_object_get(list, "fields")) {
        bool number = json_object_get(field, "min") || *json_text_at(field, "target") ||
                      has_type(field, "id");
        if (is_listed(field))
            html(page, "<th class=\"$\" title=\"$\">$</th>", number ? "number" : "",
                 json_text_at(field, "help"), json_text_at(field, "name"));
    }
    html(page, "</tr></thead><tbody>\n");
    JSON_EACH (entity, json_object_get(list, "entities"))
        write_listed(page, list, entity);
    html(page, "</tbody></table></div>");
    write_pager(page, list);
    html_end(page);
}

static void write_option(Page *page, const char *option, const char *chosen)
{
    html(page, strcmp(option, chosen) == 0 ? "<option selected>$</option>" : "<option>$</option>",
         option);
}

static void write_editor(Page *page, const json_t *component, const json_t *field)
{
    html_of(page, component, "<form method=\"post\" action=\"entity?eid={eid}\">");
    html_of(page, field, "<input type=\"hidden\" name=\"field\" value=\"{name}\">");
    if (has_type(field, "boolean") || has_type(field, "choice")) {
        html_of(page, field, "<select name=\"value\" aria-label=\"{name}\">");
        JSON_EACH (choice, json_object_get(field, "choices"))
            write_option(page, json_string_value(choice), json_text_at(field, "value"));
        for (int i = 0; has_type(field, "boolean") && i < 2; i++)
            write_option(page, i ? "yes" : "no",
                         json_is_true(json_object_get(field, "value")) ? "yes" : "no");
        html(page, "</select>");
    } else {
        html_of(page, field,
                "<input name=\"value\" aria-label=\"{name}\" dir=\"auto\" autocomplete=\"off\" "
                "placeholder=\"none\" value=\"{value}\">");
    }
    html_of(page, field, "<button aria-label=\"Set {name}\">Set</button></form>");
}

static void write_field(Page *page, const json_t *component, const json_t *field)
{
    const json_t *value = json_object_get(field, "value"),
                 *target = json_object_get(field, "refers_to");
    html_of(page, field, "<div><dt>{name}</dt><dd class=\"value\">");
    if (page->may_edit && json_is_true(json_object_get(field, "editable"))) {
        write_editor(page, component, field);
    } else if (json_is_null(value)) {
        html(page, "<small>none</small>");
    } else if (has_type(field, "route")) {
        JSON_EACH (leg, json_object_get(field, "value"))
            text_append(&page->html, "<a href=\"entity?eid=link:%lld\">%lld</a> ",
                        llabs(json_integer_value(leg)), json_integer_value(leg));
    } else if (!json_is_object(target)) {
        html_of(page, field, "<bdi>{value}</bdi>");
    }
    if (*json_text_at(field, "unit"))
        html_of(page, field, " <small>{unit}</small>");
    if (json_is_object(target))
        html_of(page, target, " <a href=\"entity?eid={eid}\">{eid} <bdi>{name}</bdi></a>");
    html_of(page, field, "</dd><dd class=\"help\">{help}</dd></div>\n");
}

void page_entity(Page *page, const json_t *entity)
{
    html_begin(page, "entity", json_text_at(entity, "eid"), entity);
    html_of(page, entity,
            *json_text_at(entity, "name") ? "<h1><bdi>{name}</bdi> <small>{eid}</small></h1>"
                                          : "<h1>{eid}</h1>");
    if (json_array_size(json_object_get(entity, "referred_to_by"))) {
        html(page,
             "<nav class=\"chips\" aria-label=\"Referred to by\"><small>Referred to by</small>");
        JSON_EACH (group, json_object_get(entity, "referred_to_by")) {
            html_of(page, group, "<a href=\"entity?component={component}&amp;field={field}");
            html_of(page, entity, "&amp;value={id}\">");
            html_of(page, group, "{component}.{field} <small>{count}</small></a>");
        }
        html(page, "</nav>");
    }
    JSON_EACH (component, json_object_get(entity, "components")) {
        html_of(page, component,
                "<section><h2><a href=\"entity?component={component}\">{component}</a> "
                "<a href=\"entity?eid={eid}\">{id}</a> <small>{help}</small></h2><dl>\n");
        JSON_EACH (field, json_object_get(component, "fields"))
            write_field(page, component, field);
        html(page, "</dl></section>");
    }
    html_end(page);
}
