/* server/inspector/inspector.h
 *
 * The town's tables as data, from their declarations, and that data as plain pages. The access
 * tables are never among them. Call from the simulation thread, between ticks.
 */
#pragma once
#include "protocol/commands.h"
#include "sim/sim.h"
#include <jansson.h>

/* Each returns an object for the caller to release, or NULL if the query names nothing. */
json_t *inspect_entities(const World *world, Arguments query, Error *error);
json_t *inspect_entity(const World *world, const char *eid, Error *error);
json_t *inspect_components(const World *world);
json_t *inspect_systems(const World *world, const Sim *sim);

/* Reads "person:12". A bare number is a person. */
bool eid_parse(const World *world, const char *eid, const Table **table, Row *row, Error *error);
/* The key's value, or NULL. */
const char *query_value(Arguments query, const char *key);

typedef struct {
    Text html;
    const char *town_name;
    bool may_edit;
    const char *notice; /* Shown above the rest, or NULL. */
    bool notice_is_trouble;
} Page;

/* Each writes a whole page, from the object that its namesake above gave. */
void page_entities(Page *page, const json_t *list);
void page_entity(Page *page, const json_t *entity);
void page_components(Page *page, const json_t *components);
void page_systems(Page *page, const json_t *systems);
void page_message(Page *page, const char *title, const char *message);

/* The pages look for it at /inspector.css. */
extern const char inspector_css[];
