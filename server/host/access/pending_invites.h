/* server/host/access/pending_invites.h
 *
 * SAVE.links: where `borough link` leaves the hash of a new link while another process has the
 * save, since writing to the save itself would count as an outside change. The file counts only if
 * those who can write it can also write the save.
 */
#pragma once
#include "host/access/access_list.h"

#define PENDING_INVITES_SUFFIX ".links"

/* Durable when it returns true. */
bool pending_invites_post(const char *save, const char *town_id, const Invitation *invitation,
                          Error *error);
/* Adds the links that have come. */
void pending_invites_collect(AccessList *access);
/* Removes the file, unless more has come since it was collected. */
void pending_invites_clear(AccessList *access);
