#include "cli/web_assets.h"
#include <string.h>

#define ASSETS(X)                                                                                  \
    X(web_index_html, "/index.html", "text/html; charset=utf-8")                                   \
    X(web_favicon_svg, "/favicon.svg", "image/svg+xml")                                            \
    X(web_main_js, "/main.js", "text/javascript; charset=utf-8")                                   \
    X(web_main_css, "/main.css", "text/css; charset=utf-8")                                        \
    X(web_licences_txt, "/licences.txt", "text/plain; charset=utf-8")

#define DECLARE(symbol, path, type)                                                                \
    extern const char symbol[], symbol##_gz[];                                                     \
    extern const unsigned symbol##_size, symbol##_gz_size;
ASSETS(DECLARE)

#define DESCRIBE(symbol, path, type)                                                               \
    {path, type, symbol, symbol##_size, symbol##_gz, symbol##_gz_size},

bool web_asset_find(const char *path, WebAsset *asset)
{
    /* Not static: the sizes are known only to the linker. */
    const WebAsset assets[] = {ASSETS(DESCRIBE)};
    const char *wanted = strcmp(path, "/") == 0 ? "/index.html" : path;
    for (size_t i = 0; i < COUNT_OF(assets); i++) {
        if (strcmp(assets[i].path, wanted) == 0) {
            *asset = assets[i];
            return true;
        }
    }
    return false;
}
