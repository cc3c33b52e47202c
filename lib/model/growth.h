/* Models I and II of Pálovics and Benczúr: who is joined, given when. */
#pragma once

#include "model/generator.h"
#include "model/schedule.h"

struct generator growth_generator(struct schedule schedule, struct random random);
