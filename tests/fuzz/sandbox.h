/*
 * Stands in for the modules that touch the world: input and output are buffers, a failure is a
 * jump, and memory is tracked so that it can be freed after one.
 */
#pragma once

#include "base/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Defined by each fuzzer. The input's first byte is for choosing options. */
void exercise(unsigned choice);

/* What input_open() will find from now on. */
void replace_input(struct text input);

/* Makes what was written the next input. From then on a failure is a finding. */
struct text *reread_output(void);
