#include "cli/cli.h"
#include "common/secrecy.h"
#include "host/access/pending_invites.h"
#include "store/peek.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

/* Whether we could write the save, if another Borough process did not have it. */
static bool is_busy(const char *path)
{
    int file = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    bool busy = flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(file);
    return busy;
}

static bool post(const char *path, const Invitation *invitation, const Token *token, LinkText *link,
                 Error *error)
{
    Peek peek;
    if (!save_peek(path, &peek, error))
        return false;
    if (!*peek.town_id)
        return error_set(error, "%s is in use by another borough command; wait for it to end",
                         path);
    *link = link_text(peek.address, token);
    return pending_invites_post(path, peek.town_id, invitation, error);
}

static bool store(const char *path, const Invitation *invitation, const Token *token,
                  LinkText *link, Error *error)
{
    Town town;
    AccessList access;
    if (!town_open(&town, path, SAVE_WRITE, cli_progress(), error))
        return false;
    bool ok = access_list_open(&access, &town, error);
    if (ok) {
        access_list_add_link(&access, invitation);
        *link = link_text(access_list_address(&access), token);
        ok = access_list_save(&access, error);
    }
    access_list_close(&access);
    town_close(&town);
    return ok;
}

static ExitStatus run(Call *call)
{
    const char *role_name = "host", *expires = "never", *note = "";
    const Option options[] = {
        {"role", "ROLE", "host, steward or observer (default: host)", OPTION_TEXT,
         .value = &role_name},
        {"expires", "TIME", "such as 30m, 12h or 7d (default: never)", OPTION_TEXT,
         .value = &expires},
        {"note", "TEXT", "whom it is for, to show in the list of links", OPTION_TEXT,
         .value = &note},
        {0},
    };
    if (!cli_parse(call, options))
        return call->status;
    Error error;
    int role;
    Token token = token_new();
    Invitation invitation = {secret_hash(token.text), .note = note};
    if (!enum_parse(&enum_role, role_name, &role, &error))
        return cli_misuse(call, "--role: %s", error.text);
    if (!expiry_parse(expires, &invitation.expires_unix_s, &error))
        return cli_misuse(call, "--expires: %s", error.text);
    invitation.role = (Role)role;

    const char *path = call->operands.items[0];
    LinkText link;
    if (!secrecy_guard_output(&error) ||
        !(is_busy(path) ? post : store)(path, &invitation, &token, &link, &error))
        return cli_fail(&error);
    cli_print(call, json_pack("{ss ss}", "link", link.text, "role", enum_role.values[role]), "%s\n",
              link.text);
    return EXIT_DONE;
}

static void list_roles(Help *help)
{
    help_add_list(help, "Roles", "--role");
    help_add_entry(help, enum_role.values[ROLE_OBSERVER], "looks, asks and chats");
    help_add_entry(help, enum_role.values[ROLE_STEWARD], "also builds and governs");
    help_add_entry(help, enum_role.values[ROLE_HOST], "also runs the server");
}

const Subcommand link_subcommand = {
    .name = "link",
    .operands = "SAVE",
    .summary = "Print a new host link or invite, also while the town is being served.",
    .details = "Whoever can write the save may run this.",
    .examples = EXAMPLES({"Replace a lost host link.", "borough link town.db"},
                         {"Let a class watch for two hours.",
                          "borough link town.db --role observer --expires 2h --note class"}),
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
    .add_lists = list_roles,
};
