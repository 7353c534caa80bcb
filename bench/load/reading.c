#include "bench/load/load.h"
#include "common/stopwatch.h"
#include <string.h>
#include <unistd.h>

static double figure(const Text *page, const char *name)
{
    char *start = text_format("\n%s ", name);
    const char *found = page->items ? strstr(page->items, start) : NULL;
    if (!found)
        give_up("/metrics has no %s", name);
    double value = strtod(found + strlen(start), NULL);
    free(start);
    return value;
}

Reading reading_take(const Load *load)
{
    int socket = loopback_connect(load->url.port);
    char *request = text_format("GET /metrics HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n"
                                "Authorization: Bearer %s\r\n\r\n",
                                load->url.authority, load->host_token);
    write_all(socket, request, strlen(request));
    free(request);
    Text page = {0};
    char piece[4096];
    for (ssize_t size; (size = read(socket, piece, sizeof piece)) > 0;)
        text_append(&page, "%.*s", (int)size, piece);
    close(socket);

    Reading reading = {
        .at_s = stopwatch_s(),
        .ticks = figure(&page, "borough_ticks_total"),
        .wanted_ticks_per_s = figure(&page, "borough_wanted_ticks_per_second"),
        .population = figure(&page, "borough_population"),
        .vehicles = figure(&page, "borough_vehicles"),
        .network_s = figure(&page, "borough_network_cpu_seconds_total"),
        .listing_s = figure(&page, "borough_listing_cpu_seconds_total"),
        .framing_s = figure(&page, "borough_framing_cpu_seconds_total"),
        .process_s = figure(&page, "process_cpu_seconds_total"),
        .resident_bytes = figure(&page, "process_resident_memory_bytes"),
    };
    vec_free(&page);
    return reading;
}
