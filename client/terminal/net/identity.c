#include "client/terminal/net/identity.h"
#include "common/text.h"
#include <ctype.h>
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

static bool read_or_write(int file, Identity *identity)
{
    if (flock(file, LOCK_EX) != 0)
        return false;
    Identity stored = {0};
    if (read(file, stored.key, IDENTITY_KEY_LENGTH) < 0)
        return false;
    if (strspn(stored.key, "0123456789abcdef") == IDENTITY_KEY_LENGTH) {
        *identity = stored;
        return true;
    }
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
    append_file_name(&path, name);
    make_parents(path.items);
    int file = open(path.items, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    bool ok = file >= 0 && read_or_write(file, identity);
    if (!ok)
        error_set(error, "%s: %s", path.items, strerror(errno));
    if (file >= 0)
        close(file);
    vec_free(&path);
    return ok;
}
