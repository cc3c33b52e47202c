#include "sandbox.h"

#include "base/memory.h"
#include "base/message.h"
#include "bytes/destination.h"
#include "bytes/input.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf failure;
static bool must_succeed;
static struct text given, written;
static size_t position;

static struct block {
    struct block *before, *after;
    size_t bytes, padding;
} blocks = {&blocks, &blocks, 0, 0};

void fail(const char *format, ...)
{
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (!must_succeed)
        longjmp(failure, 1);
    fprintf(stderr, "%s\n%.*s", message, (int)given.length, given.bytes);
    abort();
}

void fail_usage(const char *format, ...)
{
    fail("%s", format);
}

void note(const char *format, ...)
{
}

void warn_user(const char *format, ...)
{
}

const char *message_tool(void)
{
    return "ng-fuzz";
}

double memory_limit(void)
{
    return 1 << 25;
}

void *allocate(size_t count, size_t size)
{
    if (!must_succeed && (double)count * (double)size > memory_limit())
        fail("out of memory");
    struct block *block = calloc(1, sizeof *block + count * size);
    *block = (struct block){&blocks, blocks.after, count * size, 0};
    blocks.after = blocks.after->before = block;
    return block + 1;
}

void release(void *array)
{
    if (!array)
        return;
    struct block *block = (struct block *)array - 1;
    block->before->after = block->after;
    block->after->before = block->before;
    free(block);
}

void *resize(void *array, size_t count, size_t size)
{
    void *moved = allocate(count, size);
    if (array)
        memcpy(moved, array, MIN(count * size, ((struct block *)array - 1)->bytes));
    release(array);
    return moved;
}

void *reserve(void *array, size_t count, size_t size)
{
    bool fits = array && count * size <= ((struct block *)array - 1)->bytes;
    return fits ? array : resize(array, count + count / 64 * 16, size);
}

struct input *input_open(const char *path)
{
    position = 0;
    return NULL;
}

void input_close(struct input *input)
{
}

const char *input_name(const struct input *input)
{
    return "input";
}

bool input_read(struct input *input, struct text *text, size_t wanted)
{
    size_t got = MIN(wanted, given.length - position);
    text_add(text, (struct span){given.bytes + position, got});
    position += got;
    return got == wanted;
}

char input_last_byte(const struct input *input)
{
    return (char)(position ? given.bytes[position - 1] : 0);
}

struct extent input_pass_over(struct input *input, size_t wanted)
{
    return (struct extent){0};
}

void input_fetch(const struct input *input, struct extent extent, struct text *text)
{
}

void destination_open(const char *path)
{
}

bool destination_is_terminal(void)
{
    return false;
}

void destination_write(struct span bytes)
{
    text_add(&written, bytes);
}

void destination_mark_failure(struct span mark)
{
}

void destination_close(void)
{
}

void replace_input(struct text input)
{
    given = input;
}

struct text *reread_output(void)
{
    given = written;
    written = (struct text){0};
    must_succeed = true;
    return &given;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    given = written = (struct text){0};
    must_succeed = false;
    if (size > 0 && setjmp(failure) == 0) {
        text_add(&given, (struct span){(const char *)data + 1, size - 1});
        exercise(data[0]);
    }
    for (struct block *block = blocks.after, *next; block != &blocks; block = next) {
        next = block->after;
        free(block);
    }
    blocks.before = blocks.after = &blocks;
    return 0;
}
