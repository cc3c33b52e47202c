/* Arrays that are zeroed, and on huge pages when large. Lack of memory ends the program. */
#pragma once

#include "base/compiler.h"

void *allocate(size_t count, size_t size);
void release(void *array);

/* Keeps the contents and zeroes what is added. `array` may be NULL. */
void *resize(void *array, size_t count, size_t size);

/* Makes room for at least `count` items, in amortised constant time each. */
void *reserve(void *array, size_t count, size_t size);

/* The bytes of the machine or cgroup, for refusing work that could only end in the OOM killer. */
double memory_limit(void);

#define NEW(pointer, count) ((pointer) = allocate(count, sizeof *(pointer)))
#define RESIZE(pointer, count) ((pointer) = resize(pointer, count, sizeof *(pointer)))
#define RESERVE(pointer, count) ((pointer) = reserve(pointer, count, sizeof *(pointer)))
#define APPEND(pointer, count, ...)                                                                \
    (RESERVE(pointer, (count) + 1), (pointer)[(count)++] = __VA_ARGS__)
