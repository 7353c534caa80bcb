/* Each disease's figures, what a district can do about it, and the host's sliders. */
#include "client/terminal/draw/chart.h"
#include "client/terminal/pane/pages.h"
#include <inttypes.h>
#include <math.h>

enum {
    CURVE_COLUMNS = 20,
    STRAINS_LISTED = 12,
    /* Ids that hold still while strains and figures come and go. */
    IDS_PER_DISEASE = 10000,
    FIRST_SLIDER_ID = 1000,
};

static void add_figures(Sheet *sheet, const Replica *replica, const DiseaseRow *disease)
{
    Series ill = {0};
    ReplicaCursor rows = replica_rows(replica, LAYER_epidemic);
    for (const EpidemicRow *hour; (hour = replica_next(&rows));) {
        if (hour->disease == disease->id)
            vec_push(&ill, (double)hour->ill);
    }
    Text curve = {0};
    chart_append_spark(&curve, &ill, CURVE_COLUMNS);
    if (curve.count)
        sheet_add(sheet,
                  (Entry){.id = disease->id * IDS_PER_DISEASE - 1,
                          .label = "Curve",
                          .leads_to = {PAGE_STATISTICS, {.id = disease->id}}},
                  "%s", curve.items);
    vec_free(&curve);
    vec_free(&ill);
    sheet_add(sheet, (Entry){.label = "Ill"}, "%" PRId64 ", %" PRId64 " incubating", disease->ill,
              disease->incubating);
    if (disease->raging)
        sheet_add(sheet, (Entry){.label = "Beds"},
                  "%" PRId64 " of %" PRId64 ", %" PRId64 " waiting", disease->in_clinic,
                  disease->beds, disease->lacking_bed);
    sheet_add(sheet, (Entry){.label = "Cases"}, "%" PRId64 ", %" PRId64 " dead", disease->cases,
              disease->deaths);
    sheet_add(sheet, (Entry){.label = "Immune"}, "%" PRId64, disease->immune);
}

static void add_offers(Sheet *sheet, const Session *session, const DiseaseRow *disease)
{
    static const Offer offers[] = {
        {"Vaccinate, from an age", " from_years=0", COMMAND_vaccinate, false},
        {"Close the schools", " days=3", COMMAND_close_schools, false},
        {"Close the workplaces", " days=3", COMMAND_close_workplaces, false},
        {"Quarantine homes with illness", " days=3", COMMAND_quarantine, false},
        {"Reopen everything", "", COMMAND_reopen, false},
        {"Start an outbreak", " cases=5", COMMAND_start_outbreak, false},
        {"Stop it", " forget=no", COMMAND_stop_outbreak, false},
    };
    for (size_t i = 0; i < COUNT_OF(offers); i++) {
        const char *name = command_parameter(offers[i].kind, "disease") ? disease->name : NULL;
        add_offer(sheet, session, &offers[i], disease->id * IDS_PER_DISEASE + (int64_t)i, "disease",
                  name);
    }
}

static void add_sliders(Sheet *sheet, const Replica *replica, const DiseaseRow *disease)
{
    sheet_heading(sheet, "Its rules; ← → move one");
    ReplicaCursor rows = replica_rows(replica, LAYER_slider);
    for (const SliderRow *slider; (slider = replica_next(&rows));) {
        if (slider->disease != disease->id)
            continue;
        sheet_add(sheet, (Entry){.kind = ENTRY_TEXT}, "%s", slider->title);
        char *order = text_format("set_rule rule=%s value=%g", slider->rule, slider->value);
        double share = (slider->value - slider->low) / fmax(slider->high - slider->low, 1e-9);
        sheet_add(sheet,
                  (Entry){.id = disease->id * IDS_PER_DISEASE + FIRST_SLIDER_ID + slider->id,
                          .kind = ENTRY_TEXT,
                          .level = 1 + llround(share * (UINT8_MAX - 1)),
                          .order = order,
                          .slider = slider->id},
                  "%g", slider->value);
        free(order);
    }
}

static void add_strains(Sheet *sheet, const Replica *replica, const DiseaseRow *disease)
{
    int listed = 0;
    ReplicaCursor rows = replica_rows(replica, LAYER_strain);
    for (const StrainRow *strain; listed < STRAINS_LISTED && (strain = replica_next(&rows));) {
        if (strain->disease != disease->id || !strain->carriers)
            continue;
        if (!listed++)
            sheet_heading(sheet, "Strains");
        const StrainRow *parent = replica_find(replica, LAYER_strain, strain->parent);
        sheet_add(sheet, (Entry){.label = strain->name},
                  "%" PRId64 " have it; spreads ×%.2f, strikes ×%.2f%s%s%s", strain->carriers,
                  strain->transmission, strain->severity, strain->sociable ? "; sociable" : "",
                  parent ? "; from " : "", parent ? parent->name : "");
    }
}

void write_outbreak(Sheet *sheet, const Page *page, const Session *session)
{
    (void)page;
    const Replica *replica = &session->replica;
    sheet_title(sheet, "Outbreaks", "");
    ReplicaCursor rows = replica_rows(replica, LAYER_disease);
    for (const DiseaseRow *disease; (disease = replica_next(&rows));) {
        sheet_add(sheet, (Entry){.kind = ENTRY_HEADING}, "%s: %s", disease->name,
                  disease->raging ? "under way" : "nobody has it");
        add_figures(sheet, replica, disease);
        add_offers(sheet, session, disease);
        add_strains(sheet, replica, disease);
        if (session->role == ROLE_HOST)
            add_sliders(sheet, replica, disease);
    }
}
