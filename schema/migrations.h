/* schema/migrations.h
 *
 * The save's format, and the SQL of migrations/N.sql that brings format N - 1 to N.
 */
#pragma once

enum {
    SAVE_FORMAT_VERSION = 2
};

/* Takes a format from 2 to SAVE_FORMAT_VERSION. */
const char *migration_to(int format);
