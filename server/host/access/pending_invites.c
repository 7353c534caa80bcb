#include "host/access/pending_invites.h"
#include "store/database.h"
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define OPEN_FLAGS (O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)

typedef struct {
    char town_id[40]; /* A deleted town's file must not open its successor. */
    SecretHash hash;
    int64_t role, expires_unix_s;
    char note[256];
} Letter;

static bool is_trusted(int file, const char *save_name, struct stat *box)
{
    struct stat save;
    if (fstat(file, box) != 0 || stat(save_name, &save) != 0 || !S_ISREG(box->st_mode))
        return false;
    bool same_team = (save.st_mode & S_IWGRP) && box->st_gid == save.st_gid;
    bool owner_writes = box->st_uid == save.st_uid || box->st_uid == 0 || same_team;
    return (save.st_mode & S_IWOTH) ||
           (owner_writes && !(box->st_mode & S_IWOTH) && (same_team || !(box->st_mode & S_IWGRP)));
}

/* Locks the file that has the name now: the server may remove one while we wait for it. */
static int open_to_post(const char *path)
{
    for (;;) {
        struct stat box;
        int file = open(path, O_WRONLY | O_CREAT | OPEN_FLAGS, 0644);
        if (file < 0 || flock(file, LOCK_EX) != 0 || fstat(file, &box) != 0 || box.st_nlink > 0)
            return file;
        close(file);
    }
}

bool pending_invites_post(const char *save, const char *town_id, const Invitation *invitation,
                          Error *error)
{
    Letter letter = {"", invitation->hash, invitation->role, invitation->expires_unix_s, ""};
    text_clean(letter.town_id, sizeof letter.town_id, town_id);
    text_clean(letter.note, sizeof letter.note, invitation->note);

    char *path = name_beside(save, PENDING_INVITES_SUFFIX);
    struct stat box;
    int file = open_to_post(path);
    bool ok = file >= 0;
    if (ok && !is_trusted(file, save, &box)) {
        ok = error_set(error, "%s belongs to someone who cannot write the save; remove it", path);
    } else {
        /* Over any letter that a full disk cut short. */
        ok = ok &&
             pwrite(file, &letter, sizeof letter,
                    box.st_size - box.st_size % (off_t)sizeof letter) == sizeof letter &&
             fsync(file) == 0;
        if (!ok)
            error_set(error, "cannot write %s: %s", path, strerror(errno));
    }
    if (file >= 0)
        close(file);
    free(path);
    return ok;
}

static void take(AccessList *access, Letter *letter)
{
    letter->note[sizeof letter->note - 1] = '\0';
    if (strncmp(letter->town_id, access_list_town_id(access).text, sizeof(Token)) == 0 &&
        letter->role >= 0 && letter->role < ROLES && letter->expires_unix_s >= 0 &&
        letter->expires_unix_s <= TICK_MAX &&
        access_list_find_link(access, &letter->hash) == NO_ROW)
        access_list_add_link(access, &(Invitation){letter->hash, (Role)letter->role,
                                                   letter->expires_unix_s, .note = letter->note});
}

void pending_invites_collect(AccessList *access)
{
    int file = open(access->pending_invites, O_RDONLY | OPEN_FLAGS);
    if (file < 0)
        return;
    struct stat box;
    Letter letter;
    bool trusted = is_trusted(file, save_path(access->town->save), &box);
    for (access->letters_read = 0; trusted && read(file, &letter, sizeof letter) == sizeof letter;
         access->letters_read++)
        take(access, &letter);
    close(file);
}

void pending_invites_clear(AccessList *access)
{
    int file = open(access->pending_invites, O_RDONLY | OPEN_FLAGS);
    if (file < 0)
        return;
    struct stat box;
    if (flock(file, LOCK_EX | LOCK_NB) == 0 && fstat(file, &box) == 0 &&
        (size_t)box.st_size / sizeof(Letter) == access->letters_read)
        unlink(access->pending_invites);
    close(file);
}
