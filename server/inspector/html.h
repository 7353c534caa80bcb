/* server/inspector/html.h
 *
 * Writing pages. Whatever is put into markup is escaped, so nothing can forget to. Private to
 * inspector/.
 */
#pragma once
#include "common/json_each.h"
#include "inspector/inspector.h"

/* Appends the markup, with each $ replaced by the next argument, a string, as text. */
void html(Page *page, const char *markup, ...);
/* Appends the markup, with each {key} replaced by that member of the object, as text. */
void html_of(Page *page, const json_t *object, const char *markup);
/* A value as `set_field` would take it; null is empty. */
void html_value(Page *page, const json_t *value);

/* `section` is the path of the tab to mark, and `data` what the page shows; either may be NULL. */
void html_begin(Page *page, const char *section, const char *title, const json_t *data);
void html_end(Page *page);
