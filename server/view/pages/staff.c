/* Who works at a company, and who could. */
#include "command/firms.h"
#include "game/business/candidates.h"
#include "sim/economy/books.h"
#include "sim/economy/companies.h"
#include "sim/people/person.h"
#include "view/pages/page.h"

enum {
    STAFF_LISTED = 60,
    TRAINEES_LISTED = 3,
};

static void write_person(Page *page, Row person, double level, double pay_cents, const char *verb)
{
    const World *world = page->world;
    char *face = person_face(world, person);
    Sum pay = price_text(world, "pay ", pay_cents);
    page_detail(page, "aged %d", world->person.age[person]);
    if (*pay.text)
        page_detail(page, "%s a day", pay.text);
    page_write(page,
               (PageLineRow){.kind = LINE_ITEM,
                             .label = text_of(world, person, name, person),
                             .level = bar_level(level / UINT8_MAX),
                             .subject = SUBJECT_PERSON,
                             .subject_id = world->person.rows.id[person],
                             .verb = verb,
                             .face = face},
               "level %.0f", level);
    free(face);
}

static void write_headcount(Page *page, Row row)
{
    const CompanyTable *company = &page->world->company;
    char *skills = process_skills_text(page->world, company_process(page->world, row));
    page_line(page, LINE_FIGURE, "Staff", "%u", company->staff[row]);
    page_line(page, LINE_FIGURE, "Wanted", "%u", company->staff_wanted[row]);
    page_line(page, LINE_FIGURE, "Room for", "%u", company_places(page->world, row));
    page_note(page, "Levels are in %s, out of 255.", skills);
    free(skills);
}

static void list_courses(Page *page, Row row, const Rows *staff)
{
    const World *world = page->world;
    Heap keenest = {0};
    FOR_EACH (worker, staff) {
        if (course_gain(world, *worker) >= LEAST_COURSE_GAIN)
            heap_push(&keenest, (uint64_t)(UINT8_MAX - course_gain(world, *worker)), *worker);
    }
    if (keenest.count) {
        page_heading(page, "Courses");
        page_command(page, "train company=%u", world->company.rows.id[row]);
        page_detail(page, "%zu would gain by one this year", keenest.count);
        page_write(page, (PageLineRow){.kind = LINE_ITEM, .label = "For all", .verb = "Train"},
                   "%s each", worth_text(world, course_price_cents(world)).text);
    }
    for (int listed = 0; keenest.count && listed < TRAINEES_LISTED; listed++) {
        Row worker = heap_pop(&keenest).value;
        page_command(page, "train company=%u person=%u", world->company.rows.id[row],
                     world->person.rows.id[worker]);
        page_detail(page, "would gain about %.0f", course_gain(world, worker));
        write_person(page, worker, person_level(world, worker, company_process(world, row)),
                     worker_pay_cents(world, worker, row), "Train");
    }
    vec_free(&keenest);
}

void page_staff(Page *page, Row row)
{
    const World *world = page->world;
    const ProcessRules *process = company_process(world, row);
    write_headcount(page, row);
    Rows staff = company_staff(world, row);
    if (page->player)
        list_courses(page, row, &staff);
    Heap best = {0};
    FOR_EACH (worker, &staff)
        heap_push(&best, (uint64_t)(UINT8_MAX - person_level(world, *worker, process)), *worker);
    page_heading(page, "Its people");
    for (int listed = 0; best.count && listed < STAFF_LISTED; listed++) {
        Row worker = heap_pop(&best).value;
        page_command(page, "let_go person=%u", world->person.rows.id[worker]);
        write_person(page, worker, person_level(world, worker, process),
                     worker_pay_cents(world, worker, row), "Let go");
    }
    if (best.count)
        page_note(page, "And %zu more.", best.count);
    else if (!staff.count)
        page_note(page, "Nobody works here yet. Its manager hires at midnight.");
    vec_free(&best);
    vec_free(&staff);
}

void page_hiring(Page *page, Row row)
{
    const World *world = page->world;
    write_headcount(page, row);
    Candidates candidates = candidates_list(world, row);
    FOR_EACH (candidate, &candidates) {
        Id job = world->person.company[candidate->person];
        if (candidate == candidates.items || !job != !world->person.company[candidate[-1].person])
            page_heading(page, job ? "Working elsewhere" : "Looking for work");
        if (job)
            page_detail(page, "at %s", text_of(world, company, name, row_of(world, company, job)));
        if (candidate->terms.raise_percent)
            page_detail(page, "wants %d%% above your rate", candidate->terms.raise_percent);
        page_command(page, "hire company=%u person=%u", world->company.rows.id[row],
                     world->person.rows.id[candidate->person]);
        write_person(page, candidate->person, candidate->level, candidate->terms.pay_cents,
                     job ? "Poach" : "Hire");
    }
    if (!candidates.count)
        page_note(page, "Nobody who could do the work would come. Higher pay draws more.");
    vec_free(&candidates);
}
