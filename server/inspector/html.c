#include "inspector/html.h"
#include <stdarg.h>
#include <string.h>

/* Copies up to the mark, and returns what follows it, or NULL if there is none. */
static const char *copy_until(Page *page, const char *markup, char mark)
{
    const char *found = strchrnul(markup, mark);
    text_append(&page->html, "%.*s", (int)(found - markup), markup);
    return *found ? found + 1 : NULL;
}

void html(Page *page, const char *markup, ...)
{
    va_list args;
    va_start(args, markup);
    while ((markup = copy_until(page, markup, '$')))
        text_append_html(&page->html, va_arg(args, const char *));
    va_end(args);
}

void html_of(Page *page, const json_t *object, const char *markup)
{
    while ((markup = copy_until(page, markup, '{'))) {
        size_t size = strcspn(markup, "}");
        html_value(page, json_object_getn(object, markup, size));
        markup += size + 1;
    }
}

void html_value(Page *page, const json_t *value)
{
    if (json_is_string(value))
        text_append_html(&page->html, json_string_value(value));
    else if (json_is_integer(value))
        text_append(&page->html, "%lld", json_integer_value(value));
    else if (json_is_real(value))
        text_append(&page->html, "%.10g", json_real_value(value));
    else if (json_is_boolean(value))
        html(page, json_is_true(value) ? "yes" : "no");
    JSON_EACH (item, value) {
        html(page, item_index == 0 ? "" : json_is_array(item) ? "; " : ", ");
        html_value(page, item);
    }
}

void html_begin(Page *page, const char *section, const char *title, const json_t *data)
{
    static const char *const tabs[][2] = {
        {"entity", "Entities"}, {"component", "Components"}, {"system", "Systems"}, {"./", "Map"}};
    html(page,
         "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">"
         "<title>$ · Borough</title><link rel=\"icon\" href=\"favicon.svg\">"
         "<link rel=\"stylesheet\" href=\"inspector.css\"></head>\n<body><header>"
         "<p class=\"town\"><img src=\"favicon.svg\" alt=\"\"><bdi>$</bdi>",
         title, page->town_name);
    if (data)
        html_of(page, data, " <small>at tick {tick}</small>");
    html(page, "</p><nav>");
    for (size_t i = 0; i < COUNT_OF(tabs); i++) {
        bool current = section && strcmp(section, tabs[i][0]) == 0;
        html(page, current ? "<a href=\"$\" aria-current=\"page\">$</a>" : "<a href=\"$\">$</a>",
             tabs[i][0], tabs[i][1]);
    }
    html(page, "</nav></header>\n<main>");
    if (page->notice)
        html(page, "<p class=\"notice\" role=\"$\">$</p>",
             page->notice_is_trouble ? "alert" : "status", page->notice);
}

void html_end(Page *page)
{
    html(page, "</main></body></html>\n");
}

void page_message(Page *page, const char *title, const char *message)
{
    html_begin(page, NULL, title, NULL);
    html(page, "<h1>$</h1><p class=\"message\">$</p>", title, message);
    html_end(page);
}
