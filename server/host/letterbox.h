/* server/host/letterbox.h
 *
 * SAVE.links: where `borough link` leaves the hash of a new link while another process has the
 * save, since writing to the save itself would count as an outside change. The file counts only if
 * those who can write it can also write the save.
 */
#pragma once
#include "host/roster.h"

/* The caller frees it. */
char *letterbox_path(const char *save);
/* Durable when it returns true. */
bool letterbox_post(const char *save, const char *town_id, const Invitation *invitation,
                    Error *error);
/* Adds the links that have come. */
void letterbox_collect(Roster *roster);
/* Removes the file, unless more has come since it was collected. */
void letterbox_clear(Roster *roster);
