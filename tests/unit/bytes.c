/* gzip's seam, against zlib, and the limits of cgroups, against a mock of their folders. */
#include "check.h"

#include "base/cgroup.h"
#include "bytes/codec.h"

#include <stdio.h>
#include <sys/stat.h>
#include <zlib.h>

static struct text random_text(struct random *random, size_t length, unsigned letters)
{
    struct text text = {allocate(length + TEXT_SLACK, 1), 0, length + TEXT_SLACK};
    while (text.length < length)
        text_add_byte(&text, (char)random_below(random, letters));
    return text;
}

/* With every optional field of the header, its checksum too. */
static void add_member(struct text *packed, struct span text, int level)
{
    gz_header header = {.extra = (Bytef *)"BC\2\0xy",
                        .extra_len = 6,
                        .name = (Bytef *)"name.txt",
                        .comment = (Bytef *)"a comment",
                        .hcrc = 1};
    z_stream zlib = {.next_in = (Bytef *)text.start, .avail_in = (unsigned)text.length};
    CHECK(deflateInit2(&zlib, level, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY) == Z_OK);
    deflateSetHeader(&zlib, &header);
    zlib.avail_out = (unsigned)deflateBound(&zlib, text.length);
    zlib.next_out = (Bytef *)text_room(packed, zlib.avail_out);
    CHECK(deflate(&zlib, Z_FINISH) == Z_STREAM_END);
    text_end_at(packed, (char *)zlib.next_out);
    deflateEnd(&zlib);
}

/* Returns the number of members that ended soundly, or -1 on damage. */
static int inflate_in_steps(struct span packed, size_t step, size_t room, struct text *text)
{
    struct inflater *inflater = inflater_new();
    int members = 0;
    text->length = 0;
    for (bool moved = true; moved && members >= 0;) {
        struct inflated done =
            inflate_some(inflater, (struct span){packed.start, MIN(step, packed.length)},
                         text_room(text, room), room);
        packed = span_from(packed, done.used);
        text->length += done.made;
        members = done.damage ? -1 : members + done.member_ended;
        moved = done.used || done.made || done.member_ended;
    }
    inflater_free(inflater);
    return members;
}

TEST(gzip_members_inflate_however_they_are_split)
{
    struct random random = random_seeded(1, "test");
    struct text text = random_text(&random, 100000, 4), packed = {0}, again = {0};
    const size_t ends[] = {0, 0, 1, 300, 70000, 100000};
    for (size_t i = 1; i < LENGTH(ends); i++)
        add_member(&packed, (struct span){text.bytes + ends[i - 1], ends[i] - ends[i - 1]},
                   (int)i % 3 * 4);
    for (size_t step = 1; step < 200000; step += 1 + step / 16 * step / 2) {
        CHECK(inflate_in_steps(text_span(&packed), step, step % 2 ? 977 : 1 << 18, &again) == 5);
        CHECK(span_equal(text_span(&again), text_span(&text)));
    }
}

TEST(gzip_that_is_cut_or_damaged_never_passes_for_other_text)
{
    struct random random = random_seeded(2, "test");
    struct text text = random_text(&random, 600, 4), packed = {0}, again = {0};
    add_member(&packed, text_span(&text), 6);
    CHECK(packed.bytes);
    for (size_t place = 0; place < packed.length; place++) {
        CHECK(inflate_in_steps((struct span){packed.bytes, place}, 4096, 4096, &again) == 0);
        for (unsigned bit = 1; bit < 256; bit *= 2) {
            packed.bytes[place] = (char)(packed.bytes[place] ^ (char)bit);
            bool ended = inflate_in_steps(text_span(&packed), 4096, 4096, &again) > 0;
            CHECK(!ended || span_equal(text_span(&again), text_span(&text)));
            CHECK(!ended || place < packed.length - 8); /* the trailer is checked in full */
            packed.bytes[place] = (char)(packed.bytes[place] ^ (char)bit);
        }
    }
}

TEST(gzip_parts_depend_only_on_their_text)
{
    struct random random = random_seeded(3, "test");
    struct deflater *used = deflater_new();
    for (unsigned round = 0; round < 60; round++) {
        size_t length = 1 + random_below(&random, (size_t)1 << round % 20);
        struct text text = random_text(&random, length, (unsigned[]){1, 10, 256}[round % 3]);
        struct text one = {0}, other = {0}, again = {0};
        deflate_part(used, text_span(&text), &one);
        deflate_part(deflater_new(), text_span(&text), &other);
        CHECK(span_equal(text_span(&one), text_span(&other)));

        text_add(&one, text_span(&other));
        text_add(&one, (struct span){"\3\0", 2});
        z_stream zlib = {.next_in = (Bytef *)one.bytes,
                         .avail_in = (unsigned)one.length,
                         .next_out = (Bytef *)text_room(&again, 2 * length),
                         .avail_out = 2 * (unsigned)length};
        CHECK(inflateInit2(&zlib, -MAX_WBITS) == Z_OK);
        CHECK(inflate(&zlib, Z_FINISH) == Z_STREAM_END && !zlib.avail_in && !zlib.avail_out);
        CHECK(again.bytes && memcmp(again.bytes + length, text.bytes, length) == 0);
        CHECK(gzip_crc(0, text_span(&text)) == crc32_z(0, (Bytef *)text.bytes, length));
    }
}

/* In the test's own folder. */
static void mock(const char *path, const char *contents)
{
    char folder[200];
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0777);
    }
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(contents, file) >= 0 && fclose(file) == 0);
    cgroup_use_root("mock");
}

TEST(cgroup_v2_binds_by_the_least_limit_above)
{
    mock("mock/proc/self/cgroup", "0::/slurm/job/step\n");
    mock("mock/sys/fs/cgroup/slurm/job/step/cpu.max", "max 100000\n");
    mock("mock/sys/fs/cgroup/slurm/job/cpu.max", "50000 100000\n");
    mock("mock/sys/fs/cgroup/slurm/cpu.max", "400000 100000\n");
    mock("mock/sys/fs/cgroup/slurm/job/step/memory.max", "max\n");
    mock("mock/sys/fs/cgroup/slurm/memory.max", "104857600\n");
    mock("mock/sys/fs/cgroup/other/memory.max", "4096\n");
    CHECK(cgroup_cores() == 0.5 && cores_available() == 1);
    CHECK(memory_limit() == 104857600);
}

TEST(cgroup_v1_in_a_container_that_lacks_the_hosts_path)
{
    mock("mock/proc/self/cgroup",
         "12:cpuset:/a\n5:memory:/docker/ab\n4:cpuacct,cpu:/docker/ab\n0::/\n");
    mock("mock/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "75000\n");
    mock("mock/sys/fs/cgroup/cpu/cpu.cfs_period_us", "50000\n");
    mock("mock/sys/fs/cgroup/memory/memory.limit_in_bytes", "209715200\n");
    CHECK(cgroup_cores() == 1.5 && cores_available() <= 2);
    CHECK(memory_limit() == 209715200);
}

TEST(cgroup_v1_without_limits_leaves_the_machines)
{
    mock("mock/proc/self/cgroup", "5:memory:/\n4:cpu,cpuacct:/\nrubbish\n");
    mock("mock/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    mock("mock/sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    mock("mock/sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    CHECK(isinf(cgroup_cores()) && cores_available() >= 1);
    CHECK(memory_limit() > 1e8 && memory_limit() < 1e16);
}
