#include "plot/catalogue.h"

static const struct recipe RECIPES[] = {
    {"x ccdf fit", "x", "ccdf,fit", true},
    {"nodes mean_degree fit", "nodes", "mean_degree,fit", true},
    {"node degree clustering", "degree", "clustering", true},
    {"node degree", "", "degree"},
    {"node size", "", "size"},
    {"degree density", "degree", "density"},
    {"degree clustering", "degree", "clustering", true},
    {"degree ccdf", "degree", "ccdf"},
    {"degree p", "degree", "p", true},
    {"degree count", "degree", "count", true},
    {"size count", "size", "count", true},
    {"length p", "length", "p"},
    {"alternative ratio", "alternative", "ratio", true},
    {"n alpha alpha_all", NULL, "alpha,alpha_all"},
    {"xmin ks", "xmin", "ks"},
    {"n pi nu c_deg2", NULL, "c_deg2,giant_share"},
    {"min_nodes b", NULL, "a,b"},
    {"nodes c_deg2 c_all transitivity", NULL, "c_deg2,c_all,transitivity"},
    {"nodes giant_share", NULL, "giant_share"},
    {"nodes mean_length", NULL, "mean_length"},
    {"nodes mean_degree", NULL, "mean_degree"},
    {"", NULL, NULL},
};

#define CLUSTERING "clustering coefficient"
#define EXPONENT "power-law exponent"
#define SHARE "share of the edges"

static const struct meaning {
    const char *name, *words, *kind;
    bool wide;
} MEANINGS[] = {
    {"at", "nodes", NULL, true},
    {"nodes", "nodes", NULL, true},
    {"edges", "edges", NULL, true},
    {"n", "number", NULL, true},
    {"mean_degree", "mean degree", "mean degree", true},
    {"implied_degree", "implied by the exponent", "mean degree", true},
    {"max_degree", "largest degree", NULL, true},
    {"nz", "share of nodes with an edge"},
    {"Z", "isolated nodes (Z)", "events", true},
    {"R", "random edges (R)", "events", true},
    {"I", "influence edges (I)", "events", true},
    {"H", "homophily edges (H)", "events", true},
    {"r_share", "random (R)", SHARE},
    {"i_share", "influence (I)", SHARE},
    {"h_share", "homophily (H)", SHARE},
    {"degree", "degree", NULL, true},
    {"count", "count", NULL, true},
    {"p", "probability", NULL, true},
    {"ccdf", "share at or above", NULL, true},
    {"density", "probability density", NULL, true},
    {"x", "value", NULL, true},
    {"fit", "fit", NULL, true},
    {"xmin", "start of the tail (xmin)", NULL, true},
    {"ntail", "observations in the tail", NULL, true},
    {"ks", "Kolmogorov-Smirnov distance", NULL, true},
    {"alpha", "exponent of the best tail", EXPONENT},
    {"alpha_all", "exponent of all values", EXPONENT},
    {"delta", "fitted exponent less 2", "exponent less 2", true},
    {"delta_from_degree", "implied by the mean degree", "exponent less 2", true},
    {"alternative", "alternative law"},
    {"ratio", "log-likelihood ratio (positive favours the power law)"},
    {"clustering", "local clustering coefficient", NULL, true},
    {"c_deg2", "clustering, degree 2+", CLUSTERING},
    {"c_all", "clustering, all nodes", CLUSTERING},
    {"transitivity", "transitivity", CLUSTERING},
    {"triangles", "triangles", NULL, true},
    {"eta", "share of nodes removed"},
    {"components", "components", NULL, true},
    {"isolated", "isolated nodes", NULL, true},
    {"giant", "nodes in the giant component", NULL, true},
    {"giant_share", "share in the giant component"},
    {"mean_small", "mean size of the small components"},
    {"size", "component size", NULL, true},
    {"length", "path length"},
    {"mean_length", "mean path length", "path length"},
    {"max_length", "longest path found", "path length"},
    {"reachable_share", "share of pairs connected"},
    {"a", "constant (a)", "parameter of the growth law"},
    {"b", "exponent (b)", "parameter of the growth law"},
    {"m", "links of a new node (m)", NULL, true},
    {"pi", "preferential links (pi)"},
    {"nu", "neighbours joined for each (nu)"},
    {"", "rank", NULL, true},
};

static bool has_all(const struct table_data *table, const char *names)
{
    for (struct span rest = span_of(names), name; *names && span_next(&rest, ' ', &name);)
        if (table_find_span(table, name) == table->columns)
            return false;
    return true;
}

const struct recipe *recipe_for(const struct table_data *table)
{
    const struct recipe *recipe = RECIPES;
    while (!has_all(table, recipe->needs))
        recipe++;
    return recipe;
}

static struct meaning meaning_of(const char *name)
{
    for (size_t i = 0; i < LENGTH(MEANINGS); i++)
        if (strcmp(MEANINGS[i].name, name) == 0)
            return MEANINGS[i];
    return (struct meaning){name, name};
}

const char *column_words(const char *name)
{
    return meaning_of(name).words;
}

const char *column_kind(const char *name)
{
    return meaning_of(name).kind;
}

bool column_is_wide(const char *name)
{
    return meaning_of(name).wide;
}
