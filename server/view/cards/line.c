/* The card of a line. */
#include "command/line_plan.h"
#include "protocol/command_line.h"
#include "sim/economy/economy.h"
#include "sim/transit/frequencies.h"
#include "sim/transit/stop_sites.h"
#include "view/cards/transit.h"
#include "world/riders.h"
#include <ctype.h>

const char *mode_title(TransitMode mode)
{
    static const char *const titles[TRANSIT_MODES] = {"Bus", "Tram", "Train", "Metro", "Ferry"};
    return titles[mode];
}

const char *course_destination(const World *world, Row course)
{
    return world->course.headsign[course].size
               ? text_of(world, course, headsign, course)
               : stop_name(world, call_stop(world, course_last_call(world, course)));
}

static void describe_owner(Card card, Row row)
{
    const World *world = card.world;
    if (world->line.player[row].size)
        card_line(card, "Owner", "%s's firm", text_of(world, line, player, row));
    else
        card_link(card, "Owner", SUBJECT_DISTRICT,
                  district_id(district_at(world, line_point(world, row))));
    if (line_is_the_caretakers(world, row))
        card_line(card, "Opened by", "The caretaker, who closes it unless it pays");
    else if (world->line.agency[row].size)
        card_line(card, "Agency", "%s", text_of(world, line, agency, row));
    card_link(card, "Drivers from", SUBJECT_COMPANY, (Id)world->line.operator[row]);
}

static void describe_day(Card card, const char *label, uint32_t riders, uint32_t runs,
                         double punctuality, bool has_halted)
{
    Text text = {0};
    text_append(&text, "%u rider%s on %u run%s", riders, riders == 1 ? "" : "s", runs,
                runs == 1 ? "" : "s");
    if (has_halted)
        text_append(&text, "; %.0f%% on time", 100 * punctuality);
    card_line(card, label, "%s", text.items);
    vec_free(&text);
}

static void describe_use(Card card, Row row)
{
    const LineTable *line = &card.world->line;
    card_line(card, "Boardings", "%lld", (long long)line->boardings[row]);
    describe_day(card, "Today", line->boardings_today[row], line->runs_today[row],
                 line->punctual_today[row] / most(line->calls_today[row], 1),
                 line->calls_today[row]);
    if (line->runs[row])
        describe_day(card, "Yesterday", line->riders[row], line->runs[row], line->punctuality[row],
                     true);
}

static void list_stops(Card card, Row course)
{
    const World *world = card.world;
    uint32_t places = line_places(world, course_line(world, course));
    FOR_CALLS(call, world, course)
    {
        bool last = !world->course_stop.next_call[call];
        if (last && course_is_loop(world, course))
            break;
        Id stop = world->course_stop.stop[call];
        uint32_t waiting = riders_waiting(world, stop);
        double load = world->course_stop.crowding[call];
        Point at = call_point(world, call);
        Text text = {0};
        text_append(&text, "%s", stop_name(world, call_stop(world, call)));
        if (!last && load * places >= 0.5)
            text_append(&text, ", %.0f aboard", load * places);
        if (waiting)
            text_append(&text, ", %u waiting", waiting);
        char *label = text_format("%u min", (world->course_stop.arrive_s[call] + 30) / 60);
        card_write(card,
                   (CardRow){.label = label,
                             .level = last ? 0 : 1 + (int64_t)(254 * load),
                             .subject = SUBJECT_STOP,
                             .subject_id = stop,
                             .at = {&at, 1}},
                   "%s", text.items);
        free(label);
        vec_free(&text);
    }
}

static void describe_courses(Card card, Row row)
{
    Row courses[COURSE_DIRECTIONS];
    line_main_courses(card.world, row, courses);
    for (int direction = 0; direction < COURSE_DIRECTIONS; direction++) {
        Row course = courses[direction];
        if (course == NO_ROW)
            continue;
        char *heading = course_is_loop(card.world, course)
                            ? text_format("%s", direction ? "Stops, the other way round" : "Stops")
                            : text_format("Stops %s %.100s", direction ? "back to" : "to",
                                          course_destination(card.world, course));
        card_heading(card, heading);
        list_stops(card, course);
        free(heading);
    }
}

static void describe_service(Card card, Row row)
{
    static const int hours[] = {SERVICE_FROM_HOUR, 7, 9, 16, 19, 24, SERVICE_FROM_HOUR};
    card_heading(card, "Service");
    for (size_t i = 0; i + 1 < COUNT_OF(hours); i++) {
        int from = hours[i] % 24, until = hours[i + 1];
        double minutes = line_headway_s(card.world, row, period_of_hours(from, until)) / 60;
        char *label = text_format("%02d:00–%02d:00", from, until);
        card_setting(card, label,
                     text_format("set_frequency line=%u from_hour=%d until_hour=%d every_min=%.0f",
                                 card.world->line.rows.id[row], from, until,
                                 minutes > 0 ? clamp(minutes, 1, 240) : 0),
                     minutes > 0 ? "Every %.*f min" : "No runs", minutes < 0.95, minutes);
        free(label);
    }
}

static void describe_books(Card card, Row row)
{
    const LineTable *line = &card.world->line;
    card_heading(card, "Books");
    card_setting(
        card, "Fare",
        text_format("set_fare line=%u fare=%g", line->rows.id[row], line->fare_cents[row] / 100.0),
        "%s", sum_text(line->fare_cents[row]).text);
    card_line(card, "Takings", "%s so far today",
              sum_text((double)line->fares_today_cents[row]).text);
    if (!line->fares_cents[row] && !line->costs_cents[row])
        return;
    double profit = (double)(line->fares_cents[row] - line->costs_cents[row]);
    card_line(card, "Takings", "%s yesterday", sum_text((double)line->fares_cents[row]).text);
    card_line(card, "Costs", "%s yesterday", sum_text((double)line->costs_cents[row]).text);
    card_line(card, profit < 0 ? "Loss" : "Profit", "%s yesterday", sum_text(fabs(profit)).text);
}

static void describe_settings(Card card, Row row)
{
    const World *world = card.world;
    Id id = world->line.rows.id[row];
    card_heading(card, "Settings");
    Text rename = {0};
    text_append(&rename, "rename_line line=%u colour=%06x", id, world->line.colour[row]);
    command_line_append(&rename, "name", text_of(world, line, name, row));
    card_setting(card, "Name and colour", rename.items, "%s", text_of(world, line, name, row));
    bool priority = world->line.signal_priority[row];
    if (line_is_on_streets(world, row))
        card_setting(card, "Priority at signals",
                     text_format("set_signal_priority line=%u on=%s", id, priority ? "yes" : "no"),
                     "%s", priority ? "Yes" : "No");
    card_setting(card, "Works", text_format("close_line line=%u", id), "Close this line");
}

static void list_vehicles(Card card, Row row)
{
    const World *world = card.world;
    const RunTable *run = &world->run;
    char *heading = text_format("%s", vehicles_word(world->line.mode[row], 2));
    heading[0] = (char)toupper((unsigned char)heading[0]);
    card_heading(card, heading);
    free(heading);
    if (world->line.vehicles[row])
        card_line(card, "Out", "%u of its %u", world->line.out[row], world->line.vehicles[row]);
    else
        card_line(card, "Out", "%u", world->line.out[row]);
    FOR_ROWS (each, run) {
        if (run_line(world, each) != row || run->state[each] == RUN_WAITING)
            continue;
        Row vehicle = find_of(world, vehicle, run->vehicle[each]);
        const char *stop = stop_name(world, call_stop(world, run_call(world, each)));
        bool moving = run->state[each] == RUN_MOVING;
        if (vehicle != NO_ROW)
            card_link(card, vehicle_doing(world, vehicle), SUBJECT_VEHICLE, run->vehicle[each]);
        else
            card_write(card,
                       (CardRow){.label = moving ? "Under way" : "At a stop",
                                 .subject = run->train[each] ? SUBJECT_TRAIN : SUBJECT_NONE,
                                 .subject_id = run->train[each]},
                       "%s %s, %u aboard", moving ? "To" : "At", stop, run->aboard[each]);
    }
}

void describe_line(Card card, Row row)
{
    card_line(card, "Mode", "%s", mode_title(card.world->line.mode[row]));
    describe_owner(card, row);
    describe_use(card, row);
    describe_service(card, row);
    if (economy_of(card.world)->has_accounts)
        describe_books(card, row);
    describe_courses(card, row);
    list_vehicles(card, row);
    describe_settings(card, row);
}
