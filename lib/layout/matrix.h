/* Recognises an adjacency or incidence matrix, with or without labels. */
#pragma once

#include "layout/sample.h"

bool is_matrix(const struct sample *sample);
