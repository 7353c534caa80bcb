/* The server's figures, in Prometheus's text format. */
#include "common/stopwatch.h"
#include "host/state.h"
#include <string.h>

static void describe(Text *out, const char *name, const char *help)
{
    text_append(out, "# HELP borough_%s %s\n# TYPE borough_%s %s\n", name, help, name,
                strstr(name, "_total") ? "counter" : "gauge");
}

void metrics_write(const Server *server, Text *out)
{
    const World *world = server->town->world;
    NetCounts net = net_counts(server->net);
    const struct {
        const char *name, *help;
        double value;
    } figures[] = {
        {"ticks_total", "Ticks run since the server started.",
         (double)sim_tally(server->sim).ticks},
        {"wanted_ticks_per_second", "The speed that is set; 0 while paused.",
         server->controls.paused ? 0 : (double)server->controls.ticks_per_s},
        {"population", "Living persons.", world->person.rows.count},
        {"vehicles", "Vehicles on the road.", world->vehicle.rows.count},
        {"clients", "Connections that have joined.", (double)server->joined},
        {"commands_total", "Commands applied since the town was founded.",
         world->command_log.rows.next_id - 1},
        {"http_requests_total", "HTTP requests, other than for a WebSocket.", (double)net.requests},
        {"sent_bytes_total", "Bytes of messages and HTTP bodies sent.", (double)net.sent_bytes},
        {"received_bytes_total", "Bytes of messages received.", (double)net.received_bytes},
        {"save_age_seconds", "The age of the last snapshot that was committed.",
         stopwatch_s() - server->saved_s},
        {"disk_trouble", "1 while the journal or the save cannot be written.",
         *saving_warning(server) != '\0'},
    };
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        describe(out, figures[i].name, figures[i].help);
        text_append(out, "borough_%s %.15g\n", figures[i].name, figures[i].value);
    }
    describe(out, "system_seconds_total", "Time spent in each system.");
    SystemReport system;
    for (size_t i = 0; (system = sim_system(server->sim, i)).name; i++)
        text_append(out, "borough_system_seconds_total{system=\"%s\"} %.9g\n", system.name,
                    system.spent_s);
}
