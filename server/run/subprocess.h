/* server/run/subprocess.h
 *
 * Runs this program again, for work that may have to be killed. Unlike fork, this costs a large
 * server nothing.
 */
#pragma once
#include <sys/types.h>

/* `arguments` go from the program's name to a NULL. The two files become its standard input and
 * output; an input of -1 gives it none. Returns 0 or an errno. */
int subprocess_start(char *const *arguments, int input, int output, pid_t *pid);
/* Kills it, and returns its status as from waitpid. */
int subprocess_end(pid_t pid);
