#include "client/terminal/net/identity.h"
#include "common/text.h"
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READABLE_BYTES = 32
};

/* The readable start is for whoever tidies the folder; the hash keeps names apart. */
static void append_file_name(Text *path, const char *name)
{
    text_append(path, "/");
    for (size_t i = 0; name[i] && i < READABLE_BYTES; i++) {
        unsigned char byte = (unsigned char)name[i];
        text_append(path, "%c", byte < 0x80 && isalnum(byte) ? byte : '_');
    }
    unsigned char hash[crypto_generichash_BYTES_MIN];
    char hex[sizeof hash * 2 + 1];
    crypto_generichash(hash, sizeof hash, (const unsigned char *)name, strlen(name), NULL, 0);
    text_append(path, "-%.16s", sodium_bin2hex(hex, sizeof hex, hash, sizeof hash));
}

static bool append_state_folder(Text *path, Error *error)
{
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state && *state)
        text_append(path, "%s/borough", state);
    else if (home && *home)
        text_append(path, "%s/.local/state/borough", home);
    else
        return error_set(error, "neither XDG_STATE_HOME nor HOME is set");
    return true;
}

/* A folder that cannot be made shows up when the file is opened. */
static void make_parents(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

/* False, leaving the identity as it is, if the file holds no key. */
static bool read_key(int file, Identity *identity)
{
    Identity stored = {0};
    if (read(file, stored.key, IDENTITY_KEY_LENGTH) < 0 ||
        strspn(stored.key, "0123456789abcdef") != IDENTITY_KEY_LENGTH)
        return false;
    *identity = stored;
    return true;
}

/* Takes the key of the name that was last used in the town, if there is one. */
static void read_latest_key(DIR *town, Identity *identity)
{
    double latest_s = 0;
    for (const struct dirent *entry; (entry = readdir(town));) {
        struct stat about;
        int file = openat(dirfd(town), entry->d_name, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
        if (file < 0)
            continue;
        double used_s = fstat(file, &about) == 0
                            ? (double)about.st_mtim.tv_sec + (double)about.st_mtim.tv_nsec / 1e9
                            : 0;
        if (used_s >= latest_s && read_key(file, identity))
            latest_s = used_s;
        close(file);
    }
}

static bool read_or_write(DIR *town, int file, Identity *identity)
{
    if (flock(dirfd(town), LOCK_EX) != 0)
        return false;
    if (read_key(file, identity)) {
        futimens(file, NULL);
        return true;
    }
    read_latest_key(town, identity);
    return pwrite(file, identity->key, IDENTITY_KEY_LENGTH, 0) == IDENTITY_KEY_LENGTH &&
           fsync(file) == 0;
}

Identity identity_new(void)
{
    Identity identity;
    if (sodium_init() < 0)
        abort();
    unsigned char secret[IDENTITY_KEY_LENGTH / 2];
    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(identity.key, sizeof identity.key, secret, sizeof secret);
    return identity;
}

bool identity_load(Identity *identity, const char *town_id, const char *name, Error *error)
{
    *identity = identity_new();
    Text path = {0};
    if (!append_state_folder(&path, error))
        return false;
    append_file_name(&path, town_id);
    char *folder = text_format("%s", path.items);
    append_file_name(&path, name);
    make_parents(path.items);
    int file = open(path.items, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    DIR *town = file >= 0 ? opendir(folder) : NULL;
    bool ok = town && read_or_write(town, file, identity);
    if (!ok)
        error_set(error, "%s: %s", path.items, strerror(errno));
    if (file >= 0)
        close(file);
    if (town)
        closedir(town);
    free(folder);
    vec_free(&path);
    return ok;
}
