/* server/found/gtfs/ordering.h
 *
 * The last step of reading a feed: sorts its rows, which may come in any order, and checks what
 * only then can be.
 */
#pragma once
#include "found/gtfs/feed.h"

/* Fills the ranges of trips and shapes. The error names a file and a line. */
bool feed_put_in_order(Feed *feed, Error *error);
