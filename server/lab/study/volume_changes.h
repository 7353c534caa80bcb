/* server/lab/study/volume_changes.h
 *
 * How many more motor vehicles each link of the second of two towns carries in a day.
 */
#pragma once
#include "export/export.h"
#include "lab/study/sample.h"
#include <jansson.h>

/* Both are by the row of the second town's link. */
typedef struct {
    const World *town; /* The second; borrowed. */
    Row *twins;        /* The first town's link in the same place, or NO_ROW. */
    Sample *changes;
} VolumeChanges;

VolumeChanges volume_changes_new(const World *const towns[2]);
void volume_changes_free(VolumeChanges *volumes);
/* Each side's volumes go by the rows of its own town's links. */
void volume_changes_add_pair(VolumeChanges *volumes, double *const pair[2]);

/* These give only the changes that are clear. */

/* [link, change] for each, the greatest first. */
json_t *volume_changes_list(const VolumeChanges *volumes);
/* Sets an export to show them, in a frame that holds the town. The caller frees its `changes`. */
void volume_changes_map(const VolumeChanges *volumes, Export *export);
