#include "host/absences.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/player_firms.h"
#include "view/away/away.h"

static void note_seen(World *world, Row row, const char *name, FirmTotals firm)
{
    AbsenceTable *absence = &world->absence;
    const DistrictTable *district = &world->district;
    Row steward = steward_named(world, name), entrepreneur = entrepreneur_named(world, name);
    absence->seen_tick[row] = world_tick(world);
    absence->seen_day[row] = world_day(world);
    absence->seen_town_population[row] = world->person.rows.count;
    absence->seen_district[row] = steward == NO_ROW ? 0 : world->steward.district[steward];
    if (steward != NO_ROW) {
        Row own = district_row(world->steward.district[steward]);
        absence->seen_population[row] = district->population[own];
        absence->seen_happiness[row] = district->happiness[own];
        absence->seen_treasury_cents[row] = district->treasury_cents[own];
        absence->seen_debt_cents[row] = district->debt_cents[own];
        absence->seen_materials[row] = district->materials[own];
        absence->seen_labour_days[row] = district->labour_days[own];
    }
    if (entrepreneur != NO_ROW) {
        absence->seen_wealth_cents[row] = world->entrepreneur.wealth_cents[entrepreneur];
        absence->seen_bankruptcies[row] = world->entrepreneur.bankruptcies[entrepreneur];
    }
    absence->seen_sites[row] = firm.sites;
    absence->seen_staff[row] = firm.staff;
}

static void note_session(World *world, Row row, const Session *session)
{
    note_seen(world, row, session->name,
              player_firm_total(world, entrepreneur_named(world, session->name)));
}

static void count_from_seen(AbsenceTable *absence, Row row)
{
#define KEEP(figure) absence->left_##figure[row] = absence->seen_##figure[row]
    KEEP(tick);
    KEEP(day);
    KEEP(town_population);
    KEEP(district);
    KEEP(population);
    KEEP(happiness);
    KEEP(treasury_cents);
    KEEP(debt_cents);
    KEEP(materials);
    KEEP(labour_days);
    KEEP(wealth_cents);
    KEEP(sites);
    KEEP(staff);
    KEEP(bankruptcies);
#undef KEEP
}

static bool is_connected(const Server *server, Id player)
{
    FOR_EACH (other, &server->sessions) {
        if ((*other)->viewer && (*other)->credentials.player == player)
            return true;
    }
    return false;
}

void absence_end(Server *server, const Session *session)
{
    World *world = server->town->world;
    AbsenceTable *absence = &world->absence;
    Id player = session->credentials.player;
    Row row = absence_of(world, player);
    if (row == NO_ROW) {
        row = table_add(&absence->rows);
        absence->player[row] = player;
        note_session(world, row, session);
        count_from_seen(absence, row);
        return;
    }
    double ticks = (double)(world_tick(world) - absence->seen_tick[row]);
    if (absence->untold[row] || ticks <= 0 ||
        ticks < ticks_in(world, 60 * world->rules->away.least_hours) ||
        is_connected(server, player))
        return;
    count_from_seen(absence, row);
    absence->untold[row] = true;
}

void absence_begin(Server *server, const Session *session)
{
    World *world = server->town->world;
    note_session(world, absence_of(world, session->credentials.player), session);
}

void absences_note_present(Server *server)
{
    World *world = server->town->world;
    Map present = {0};
    FOR_EACH (session, &server->sessions) {
        if ((*session)->viewer)
            map_set(&present, (*session)->credentials.player, 1);
    }
    FirmTotals *firms = player_firms_total(world);
    FOR_ROWS (row, &world->absence) {
        Id player = world->absence.player[row];
        if (!map_get(&present, player))
            continue;
        const char *name = text_of(world, player, name, row_of(world, player, player));
        Row entrepreneur = entrepreneur_named(world, name);
        note_seen(world, row, name, entrepreneur == NO_ROW ? (FirmTotals){0} : firms[entrepreneur]);
    }
    free(firms);
    map_free(&present);
}
