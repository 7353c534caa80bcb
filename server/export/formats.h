/* server/export/formats.h
 *
 * The writers behind export_write. The caller checks the stream for errors.
 */
#pragma once
#include "export/export.h"
#include <stdio.h>

bool picture_write(const Export *export, const World *world, FILE *out, Error *error);
bool geojson_write(const Export *export, const World *world, FILE *out, Error *error);
