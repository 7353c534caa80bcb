#include "client/terminal/draw/terminal.h"
#include "common/memory.h"
#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <string.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

enum {
    ESCAPE_DELAY_MS = 25,
    CODE_MOUSE = KEY_MAX + 1000,
    CODE_PASTE_START,
    CODE_PASTE_END,
};

/* xterm's modes for clicks, drags, all movement, decimal coordinates and bracketed paste. Curses'
 * own mouse follows terminfo, whose entries for tmux and screen stop at column 223. */
#define SCREEN_MODES(end)                                                                          \
    "\033[?1000" end "\033[?1002" end "\033[?1003" end "\033[?1006" end "\033[?2004" end

static SCREEN *screen;
static bool pasting;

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

static void define_code(const char *sequence, int code)
{
    define_key(sequence, 0);
    define_key(sequence, code);
}

static void ask_for_mouse_and_paste(void)
{
    define_code("\033[<", CODE_MOUSE);
    define_code("\033[200~", CODE_PASTE_START);
    define_code("\033[201~", CODE_PASTE_END);
    fputs(SCREEN_MODES("h"), stdout);
    fflush(stdout);
}

/* Ctrl+Z undoes. Curses restores the shell's modes at the end. */
static void take_suspend_key(void)
{
    struct termios modes;
    if (tcgetattr(STDIN_FILENO, &modes) != 0)
        return;
    modes.c_cc[VSUSP] = _POSIX_VDISABLE;
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    def_prog_mode();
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
    take_suspend_key();
    ask_for_mouse_and_paste();
    const char *no_colour = getenv("NO_COLOR");
    if (has_colors() && !(no_colour && *no_colour)) {
        start_color();
        use_default_colors();
    }
    return true;
}

void terminal_close(void)
{
    fputs(SCREEN_MODES("l"), stdout);
    fflush(stdout);
    flushinp();
    endwin();
    delscreen(screen);
}

/* The rest of a report: "BUTTON;COLUMN;ROW", then M, or m for a release. */
static Input read_mouse(void)
{
    enum {
        RIGHT = 2,
        NO_BUTTON = 3,
        MODIFIERS = 4 | 8 | 16,
        MOVED = 32,
        WHEEL = 64
    };
    int numbers[3] = {0}, code;
    size_t count = 0;
    timeout(ESCAPE_DELAY_MS * 4);
    while ((code = getch()) == ';' || (code >= '0' && code <= '9')) {
        if (code == ';')
            count++;
        else if (count < COUNT_OF(numbers) && numbers[count] < 10000)
            numbers[count] = numbers[count] * 10 + code - '0';
    }
    nodelay(stdscr, true);
    static const Key keys[WHEEL + 2] = {[0] = INPUT_PRESS,        [RIGHT] = INPUT_RIGHT_PRESS,
                                        [MOVED] = INPUT_DRAG,     [MOVED + NO_BUTTON] = INPUT_HOVER,
                                        [WHEEL] = INPUT_WHEEL_UP, [WHEEL + 1] = INPUT_WHEEL_DOWN};
    size_t button = (size_t)(numbers[0] & ~MODIFIERS);
    Input input = {.key = INPUT_OTHER, .x = numbers[1] - 1, .y = numbers[2] - 1};
    if (code == 'M' && button < COUNT_OF(keys) && keys[button])
        input.key = keys[button];
    else if (code == 'm' && button == 0)
        input.key = INPUT_RELEASE;
    return input;
}

static Key named_key(wint_t code)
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
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (named[i].code == code)
            return named[i].key;
    }
    return INPUT_OTHER;
}

Input terminal_input(void)
{
    wint_t code;
    int kind = get_wch(&code);
    if (kind == ERR)
        return (Input){.key = INPUT_NONE};
    if (kind == KEY_CODE_YES && code == CODE_MOUSE)
        return read_mouse();
    if (kind == KEY_CODE_YES) {
        pasting = code == CODE_PASTE_START;
        return (Input){.key = named_key(code)};
    }
    if (pasting)
        return (Input){.key = code < ' ' ? ' ' : (Key)code, .pasted = true};
    if (code == CONTROL('L'))
        clearok(curscr, true);
    if (code == CONTROL('H'))
        return (Input){.key = INPUT_BACKSPACE};
    return (Input){.key = code == 0 ? INPUT_OTHER : (Key)code};
}
