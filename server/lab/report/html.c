#include "lab/report/html.h"
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const char style[] =
    "body{font:16px/1.45 system-ui,sans-serif;color:#1f2328;background:#fff;max-width:1120px;"
    "margin:2em auto;padding:0 1em;overflow-wrap:anywhere}"
    "h2{margin-top:1.8em}small,figcaption,.same,.unclear{color:#59636e}figcaption{font-size:13px}"
    "table{border-collapse:collapse;font-variant-numeric:tabular-nums;margin:.5em 0}"
    "th,td{text-align:left;vertical-align:top;padding:.25em 1.4em .25em 0;"
    "border-bottom:1px solid #e3e6ea;overflow-wrap:break-word}"
    ".figures{overflow-x:auto}.figures :is(td,th):not(:first-child){text-align:right}"
    ".a{color:#1d4ed8}.b{color:#c2410c}.better{color:#15803d}.worse{color:#b91c1c}"
    ".charts{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(340px,100%),1fr));"
    "gap:1.2em}figure{margin:0}svg,img{width:100%;height:auto}"
    ".map{max-height:420px;background:#f6f7f8}pre{background:#f6f7f8;padding:1em;overflow:auto}"
    "summary{cursor:pointer;font-weight:600;margin-top:1em}"
    "details table{width:100%;table-layout:fixed}details th:first-child{width:20%}";

void report_append(Text *html, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    for (const char *slot; (slot = strstr(format, "%s")); format = slot + 2) {
        text_append(html, "%.*s", (int)(slot - format), format);
        text_append_html(html, va_arg(args, const char *));
    }
    text_append(html, "%s", format);
    va_end(args);
}

void report_begin(Text *html, const char *title)
{
    text_append(html,
                "<!doctype html>" REPORT_MARK "\n<html lang=en><meta charset=utf-8>"
                "<meta name=viewport content='width=device-width,initial-scale=1'>"
                "<meta http-equiv=Content-Security-Policy "
                "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src "
                "data:\"><style>%s</style>",
                style);
    report_append(html, "<title>%s</title><h1>%s</h1>", title, title);
}

bool report_can_write(const char *path, Error *error)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return errno == ENOENT || error_set(error, "cannot write %s: %s", path, strerror(errno));
    char start[128] = "";
    FILE *file = S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    return strstr(start, REPORT_MARK) ||
           error_set(error, "%s exists and is not a report, so it is not replaced", path);
}

bool report_write(const char *path, const Text *content, Error *error)
{
    if (!report_can_write(path, error))
        return false;
    FILE *file = fopen(path, "wbe");
    bool ok = file && fwrite(content->items, 1, content->count, file) == content->count;
    if (file)
        ok &= fclose(file) == 0;
    return ok || error_set(error, "cannot write %s: %s", path, strerror(errno));
}
