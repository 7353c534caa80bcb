#include "client/terminal/pane/pane.h"

static void page_free(Page *page)
{
    free(page->question);
    free(page->answer);
    grid_free(&page->grid);
}

static void turn_to(Pane *pane, Page page)
{
    pane->page = page;
    pane_select(pane, page.selected);
}

static void push(Pane *pane, Page page)
{
    if (pane_is_open(pane))
        vec_push(&pane->earlier, pane->page);
    turn_to(pane, page);
}

void pane_open(Pane *pane, Address address)
{
    Address now = pane->page.address;
    if (address.kind != now.kind || address.target.subject != now.target.subject ||
        address.target.id != now.target.id || address.business != now.business)
        push(pane, (Page){.address = address});
}

void pane_open_answer(Pane *pane, PageKind kind, const char *question, const char *answer)
{
    push(pane, (Page){.address.kind = kind,
                      .question = text_format("%s", question),
                      .answer = text_format("%s", answer)});
}

void pane_back(Pane *pane)
{
    page_free(&pane->page);
    turn_to(pane, pane->earlier.count ? pane->earlier.items[--pane->earlier.count] : (Page){0});
}

void pane_close(Pane *pane)
{
    FOR_EACH (page, &pane->earlier)
        page_free(page);
    pane->earlier.count = 0;
    pane_back(pane);
}

void pane_free(Pane *pane)
{
    pane_close(pane);
    vec_free(&pane->earlier);
    vec_free(&pane->row_ids);
}

void pane_select(Pane *pane, int64_t id)
{
    free(pane->draft);
    pane->draft = NULL;
    pane->page.selected = id;
    pane->reveal_selected = true;
}

bool pane_select_next(Pane *pane, const Sheet *sheet, bool forward)
{
    const Entry *selected = sheet_find(sheet, pane->page.selected);
    size_t count = sheet->count;
    size_t index = selected ? (size_t)(selected - sheet->items) : forward ? count - 1 : 0;
    for (size_t tries = 0; tries < count; tries++) {
        index = (index + (forward ? 1 : count - 1)) % count;
        if (entry_is_selectable(&sheet->items[index])) {
            pane_select(pane, sheet->items[index].id);
            return true;
        }
    }
    return false;
}

int64_t pane_entry_at(const Pane *pane, int y)
{
    size_t row = (size_t)(y - pane->box.y);
    return row < pane->row_ids.count ? pane->row_ids.items[row] : 0;
}
