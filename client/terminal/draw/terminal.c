#include "client/terminal/draw/terminal.h"
#include "common/memory.h"
#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

enum {
    ESCAPE_DELAY_MS = 25
};

static SCREEN *screen;

static bool use_utf8(const char *locale)
{
    return setlocale(LC_CTYPE, locale) && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

static bool can_place_cursor(void)
{
    int found;
    if (setupterm(NULL, STDOUT_FILENO, &found) != OK)
        return false;
    bool can = cursor_address != NULL;
    del_curterm(cur_term);
    return can;
}

bool terminal_check(Error *error)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return error_set(error, "the full screen needs a terminal; in scripts use send or watch");
    if (!use_utf8("") && !use_utf8("C.UTF-8") && !use_utf8("en_US.UTF-8"))
        return error_set(error, "the map needs a UTF-8 locale; set LC_ALL to one from `locale -a`");
    const char *type = getenv("TERM");
    return can_place_cursor() ||
           error_set(error, "cannot draw on a terminal of type '%s'; try TERM=xterm-256color",
                     type ? type : "");
}

bool terminal_open(Error *error)
{
    screen = newterm(NULL, stdout, stdin);
    if (!screen)
        return error_set(error, "cannot take over the terminal");
    cbreak();
    noecho();
    keypad(stdscr, true);
    nodelay(stdscr, true);
    set_escdelay(ESCAPE_DELAY_MS);
    const char *no_colour = getenv("NO_COLOR");
    if (has_colors() && !(no_colour && *no_colour)) {
        start_color();
        use_default_colors();
    }
    return true;
}

void terminal_close(void)
{
    endwin();
    delscreen(screen);
}

Key terminal_key(void)
{
    static const struct {
        wint_t code;
        Key key;
    } named[] = {
        {KEY_LEFT, INPUT_LEFT},
        {KEY_RIGHT, INPUT_RIGHT},
        {KEY_UP, INPUT_UP},
        {KEY_DOWN, INPUT_DOWN},
        {KEY_SLEFT, INPUT_SHIFT_LEFT},
        {KEY_SRIGHT, INPUT_SHIFT_RIGHT},
        {KEY_SR, INPUT_SHIFT_UP},
        {KEY_SF, INPUT_SHIFT_DOWN},
        {KEY_BTAB, INPUT_SHIFT_TAB},
        {KEY_ENTER, INPUT_ENTER},
        {KEY_PPAGE, INPUT_PAGE_UP},
        {KEY_NPAGE, INPUT_PAGE_DOWN},
        {KEY_HOME, INPUT_HOME},
        {KEY_END, INPUT_END},
        {KEY_DC, INPUT_DELETE},
        {KEY_BACKSPACE, INPUT_BACKSPACE},
    };
    wint_t code;
    int kind = get_wch(&code);
    if (kind == ERR)
        return INPUT_NONE;
    if (kind == KEY_CODE_YES) {
        for (size_t i = 0; i < COUNT_OF(named); i++) {
            if (named[i].code == code)
                return named[i].key;
        }
        return INPUT_OTHER;
    }
    if (code == CONTROL('L'))
        clearok(curscr, true);
    if (code == CONTROL('H'))
        return INPUT_BACKSPACE;
    return code == 0 ? INPUT_OTHER : (Key)code;
}
