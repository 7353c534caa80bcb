/* server/view/chronicle_page.h
 *
 * The chronicle as text, a page at a time. A day's heading is followed by its entries, each
 * indented by two spaces, and an entry by its links, by four: "Ann Weber (person 12)". The last
 * lines end with the commands for the pages on either side, in brackets.
 */
#pragma once
#include "common/text.h"
#include "world/world.h"

/* `before_day` is 0 for the latest page. */
void chronicle_write_page(const World *world, uint32_t before_day, Text *page);
