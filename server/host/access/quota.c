#include "host/access/quota.h"
#include "common/log.h"
#include <inttypes.h>
#include <string.h>
#include <time.h>

enum {
    PERIOD_S = 24 * 3600,
    /* The second half of a link's quota is for those who have used under a 50th of their own, so
     * that a few runaway bots do not stop everyone else. */
    LIGHT_USE_SHARE = 50,
    JOURNAL_STEPS = 1000,
};

typedef struct {
    int64_t commands, bytes;
} Amount;

/* One row of the table, which may not exist yet. */
typedef struct {
    Id player, link;
    const char *who;
    Amount limit;
} Counter;

static Amount player_limit(const World *world)
{
    return (Amount){world->setting.quota_commands[0], world->setting.quota_kb[0] * 1000};
}

static Amount scale(Amount amount, int64_t times, int64_t over)
{
    return (Amount){(amount.commands * times + over - 1) / over,
                    (amount.bytes * times + over - 1) / over};
}

static bool reaches(Amount used, Amount limit)
{
    return used.commands >= limit.commands || used.bytes >= limit.bytes;
}

static Counter own_counter(const World *world, QuotaUser user)
{
    return user.player ? (Counter){user.player, 0, "you have", player_limit(world)}
                       : (Counter){0, 0, "the relay has",
                                   scale(player_limit(world), world->setting.quota_relay[0], 1)};
}

/* A personal link counts with the link that its player first came by. */
static Counter link_counter(const World *world, QuotaUser user)
{
    Id first = (Id)world->player.token[table_row(&world->player.rows, user.player)];
    bool personal = world->token.player[table_row(&world->token.rows, user.link)];
    return (Counter){0, personal && first ? first : user.link, "the players of your link have",
                     scale(player_limit(world), world->setting.quota_link[0], 1)};
}

static Row find_counter(const QuotaTable *quota, Counter counter)
{
    FOR_ROWS (row, quota) {
        if (quota->player[row] == counter.player && quota->token[row] == counter.link)
            return row;
    }
    return NO_ROW;
}

/* A period that begins over a day ahead was begun under a clock that has since been put right. */
static Amount used_in(const QuotaTable *quota, Row row)
{
    bool current = row != NO_ROW && imaxabs(time(NULL) - quota->since_unix_s[row]) < PERIOD_S;
    return current ? (Amount){quota->commands[row], quota->bytes[row]} : (Amount){0};
}

/* 0 if it has room. */
static time_t full_until(const QuotaTable *quota, Counter counter)
{
    Row row = find_counter(quota, counter);
    return reaches(used_in(quota, row), counter.limit) ? quota->since_unix_s[row] + PERIOD_S : 0;
}

static bool refuse(const QuotaTable *quota, Counter counter, time_t until, Error *error)
{
    bool by_count = used_in(quota, find_counter(quota, counter)).commands >= counter.limit.commands;
    long long minutes = (until - time(NULL) + 59) / 60;
    char clock[8];
    strftime(clock, sizeof clock, "%H:%M", gmtime_r(&(time_t){until + 59}, &(struct tm){0}));
    return error_set(error,
                     "%s reached the limit of %" PRId64 " %s in 24 hours; you may go on in %lld h "
                     "%lld min, at %s UTC, or once the host raises it with set_quota",
                     counter.who, by_count ? counter.limit.commands : counter.limit.bytes / 1000,
                     by_count ? "commands" : "kB of commands", minutes / 60, minutes % 60, clock);
}

bool quota_allows(const World *world, QuotaUser user, Error *error)
{
    const QuotaTable *quota = &world->quota;
    Counter own = own_counter(world, user);
    time_t own_until = full_until(quota, own);
    if (user.player) {
        Counter link = link_counter(world, user);
        Row row = find_counter(quota, own);
        time_t until = full_until(quota, link);
        if (!until && reaches(used_in(quota, row), scale(own.limit, 1, LIGHT_USE_SHARE))) {
            link.who = "the busiest players of your link have";
            link.limit = scale(link.limit, 1, 2);
            until = full_until(quota, link);
            if (until > quota->since_unix_s[row] + PERIOD_S)
                until = quota->since_unix_s[row] + PERIOD_S;
        }
        if (until > own_until)
            return refuse(quota, link, until, error);
    }
    return !own_until || refuse(quota, own, own_until, error);
}

static void log_full(const World *world, Counter counter)
{
    if (counter.link)
        log_line("the players of link %u have used their quota for 24 hours", counter.link);
    else
        log_line("%s has used a quota for 24 hours; set_quota raises it",
                 counter.player
                     ? text_of(world, player, name, table_row(&world->player.rows, counter.player))
                     : "the relay");
}

static void count(AccessList *access, Counter counter, Amount more)
{
    World *world = access->town->world;
    QuotaTable *quota = &world->quota;
    Row row = find_counter(quota, counter);
    Amount before = used_in(quota, row);
    Amount after = {before.commands + more.commands, before.bytes + more.bytes};
    if (row == NO_ROW)
        row = table_add(&quota->rows);
    quota->player[row] = counter.player;
    quota->token[row] = counter.link;
    quota->commands[row] = after.commands;
    quota->bytes[row] = after.bytes;
    if (before.commands == 0)
        quota->since_unix_s[row] = time(NULL);

    bool filled = reaches(after, counter.limit);
    if (filled)
        log_full(world, counter);
    /* Snapshots have the exact count. The journal need not grow by a row for each command. */
    Amount step = scale(player_limit(world), 1, JOURNAL_STEPS);
    if (before.commands == 0 || filled ||
        before.commands / step.commands != after.commands / step.commands ||
        before.bytes / step.bytes != after.bytes / step.bytes)
        access_list_note(access, &quota->rows, row);
}

void quota_charge(AccessList *access, QuotaUser user, Id first_seq)
{
    const World *world = access->town->world;
    Amount more = {0};
    for (Id seq = first_seq; seq < world->command_log.rows.next_id; seq++) {
        LoggedCommand logged = command_logged(world, table_row(&world->command_log.rows, seq));
        more.commands++;
        more.bytes +=
            (int64_t)(strlen(logged.player) + strlen(logged.command) + strlen(logged.args));
    }
    if (more.commands == 0)
        return;
    count(access, own_counter(world, user), more);
    if (user.player)
        count(access, link_counter(world, user), more);
}
