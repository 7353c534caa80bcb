/* server/cli/web_assets.h
 *
 * The web client's files, which the build embeds in the program.
 */
#pragma once
#include "net/site.h"

/* For SiteOptions.find_asset. "/" and "/index.html" are the page. */
bool web_asset_find(const char *path, WebAsset *asset);
