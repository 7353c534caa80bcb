#include "common/secrecy.h"
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool secrecy_guard_output(Error *error)
{
    struct stat file;
    if (fstat(STDOUT_FILENO, &file) != 0 || !S_ISREG(file.st_mode) || !(file.st_mode & S_IROTH))
        return true;
    return fchmod(STDOUT_FILENO, file.st_mode & (S_IRWXU | S_IRWXG)) == 0 ||
           error_set(error,
                     "the output goes to a file that every user can read, and that cannot be "
                     "made private (%s); a link there would let them in",
                     strerror(errno));
}
