/* The tables of ng-fitpl. */
#pragma once

#include "fit/tail_fit.h"
#include "io/table_writer.h"

struct fit_request {
    struct fit_rules rules;
    uint64_t p_replicates, interval_replicates; /* 0 for none */
    bool compare, scan, curve;                  /* each is a table of its own */
};

const char *fit_report_columns(const struct fit_request *request);
void fit_report(struct table *table, const struct distribution *sorted,
                const struct fit_request *request);
