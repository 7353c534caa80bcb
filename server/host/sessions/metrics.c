/* The server's figures, in Prometheus's text format. */
#include "common/stopwatch.h"
#include "host/persistence/saving.h"
#include "host/sessions/sessions.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void describe(Text *out, const char *name, const char *help)
{
    text_append(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name,
                strstr(name, "_total") ? "counter" : "gauge");
}

static double resident_bytes(void)
{
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    const char *pages = file && fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
    if (file)
        fclose(file);
    return pages ? strtod(pages, NULL) * (double)sysconf(_SC_PAGESIZE) : 0;
}

void metrics_write(const Server *server, Text *out)
{
    const World *world = server->town->world;
    NetCounts net = net_counts(server->net);
    const struct {
        const char *name, *help;
        double value;
    } figures[] = {
        {"borough_ticks_total", "Ticks run since the server started.",
         (double)sim_tally(server->runner.sim).ticks},
        {"borough_wanted_ticks_per_second", "The speed that is set; 0 while paused.",
         server->controls.paused ? 0 : (double)server->controls.ticks_per_s},
        {"borough_slowed_ticks_per_second",
         "The speed reached while it cannot keep up; otherwise 0.",
         server->speedometer.slowed_ticks_per_s},
        {"borough_longest_tick_seconds",
         "The longest that a tick has taken, with the commands, frames and snapshot around it.",
         server->longest_round_s},
        {"borough_population", "Living persons.", world->person.rows.count},
        {"borough_vehicles", "Vehicles on the road.", world->vehicle.rows.count},
        {"borough_clients", "Connections that have joined.", (double)server->joined},
        {"borough_commands_total", "Commands applied since the town was founded.",
         world->command_log.rows.next_id - 1},
        {"borough_dropped_connections_total",
         "Connections cut off for reading or greeting too slowly.", (double)net.dropped},
        {"borough_network_cpu_seconds_total", "Processor time of the network thread.", net.cpu_s},
        {"borough_listing_cpu_seconds_total",
         "Processor time spent listing the tiles that are watched.", server->listing_s},
        {"borough_framing_cpu_seconds_total",
         "Processor time spent putting each client's frames together.", server->framing_s},
        {"borough_sent_bytes_total", "Bytes of messages and HTTP bodies sent.",
         (double)net.sent_bytes},
        {"borough_received_bytes_total", "Bytes of messages received.", (double)net.received_bytes},
        {"borough_save_age_seconds", "The age of the last snapshot that was committed.",
         stopwatch_s() - server->saved_s},
        {"borough_disk_trouble", "1 while the journal or the save cannot be written.",
         *saving_warning(server) != '\0'},
        {"process_cpu_seconds_total", "Processor time of all threads.",
         stopwatch_read(CLOCK_PROCESS_CPUTIME_ID)},
        {"process_resident_memory_bytes", "Memory in use.", resident_bytes()},
    };
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        describe(out, figures[i].name, figures[i].help);
        text_append(out, "%s %.15g\n", figures[i].name, figures[i].value);
    }
    describe(out, "borough_http_requests_total", "HTTP requests, by the class of their status.");
    for (size_t i = 1; i < COUNT_OF(net.responses); i++)
        text_append(out, "borough_http_requests_total{status=\"%zuxx\"} %" PRIu64 "\n", i,
                    net.responses[i]);
    describe(out, "borough_system_seconds_total", "Time spent in each system.");
    SystemReport system;
    for (size_t i = 0; (system = sim_system(server->runner.sim, i)).name; i++)
        text_append(out, "borough_system_seconds_total{system=\"%s\"} %.9g\n", system.name,
                    system.spent_s);
}
