/* common/secrecy.h
 *
 * Keeps links out of files that anybody can read.
 */
#pragma once
#include "common/error.h"

/* Call it before printing a link. If standard output is a file that every user may read, it takes
 * that permission away, or fails. */
bool secrecy_guard_output(Error *error);
