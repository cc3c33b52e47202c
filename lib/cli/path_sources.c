#include "cli/path_sources.h"

#include "measure/paths.h"

#include <string.h>

const char *path_sources_text;
static uint64_t wanted = UINT64_MAX;

void path_sources_check(void)
{
    if (path_sources_text && strcmp(path_sources_text, "all") != 0)
        option_set(&(struct option_spec){.count = &wanted, .min = 1, .value = "K|all"}, "--sources",
                   path_sources_text);
}

uint64_t path_sources_for(uint32_t nodes)
{
    return path_sources_text ? wanted : usual_sources(nodes);
}
