#include "base/fixed.h"
#include "base/hash.h"
#include "base/random.h"
#include "base/span.h"
#include "base/text.h"
#include "support/check.h"

#include <string.h>

static void an_arena_zeroes_and_aligns_reused_memory(void) {
    Arena arena = arena_split(check_arena(), 1024);
    memset(arena_push(&arena, 200), 0xff, 200);
    arena_rewind(&arena, 3);
    const u8 *again = arena_push(&arena, 100);
    CHECK_EQUAL((uintptr_t)again % ARENA_ALIGNMENT, 0);
    CHECK_EQUAL(again[0] | again[99], 0);
    CHECK_EQUAL(arena.peak, 200);
}

static void fixed_point_is_symmetric_and_lengths_round_down(void) {
    u32 random = 1;
    for (u32 i = 0; i < 20000; i++) {
        i32 reach = FIXED(100) >> (i % 20);
        Fixed a = random_between(&random, -reach, reach);
        Fixed b = random_between(&random, -reach, reach);
        CHECK_EQUAL(fixed_multiply(-a, b), -fixed_multiply(a, b));
        i64 length = fixed_length(a, b);
        i64 square = (i64)a * a + (i64)b * b;
        CHECK(length * length <= square && (length + 1) * (length + 1) > square);
    }
    CHECK_EQUAL(fixed_floor(-1), -1);
    CHECK_EQUAL(fixed_floor(FIXED(-2)), -2);
}

static void any_flipped_bit_changes_the_hash(void) {
    u8 data[37] = {0};
    u64 plain = hash_bytes(0, data, sizeof(data));
    for (u32 bit = 0; bit < sizeof(data) * 8; bit++) {
        data[bit / 8] ^= (u8)(1u << bit % 8);
        CHECK((u32)hash_bytes(0, data, sizeof(data)) != (u32)plain);
        data[bit / 8] = 0;
    }
    CHECK(hash_bytes(0, data, sizeof(data) - 1) != plain);
}

static void a_reader_returns_what_was_written_and_fails_when_cut(void) {
    u8 memory[64];
    Writer writer = writer_make(memory, sizeof(memory));
    write_varint(&writer, UINT32_MAX);
    write_u64(&writer, 0x0123456789abcdefu);
    write_string(&writer, "ninja");
    for (u32 size = 0; size <= writer.size; size++) {
        Reader reader = reader_make((Bytes){memory, size});
        u32 small = read_varint(&reader);
        u64 big = read_u64(&reader);
        char name[8];
        read_string(&reader, name, sizeof(name));
        CHECK_EQUAL(reader_done(&reader), size == writer.size);
        CHECK(reader.failed ||
              (small == UINT32_MAX && big == 0x0123456789abcdefu && strcmp(name, "ninja") == 0));
    }
}

static void text_is_cut_between_characters(void) {
    char out[5];
    CHECK(!TEXT_COPY(out, "ab\xe2\x82\xac"));
    CHECK_TEXT(out, "ab");
    CHECK(!TEXT_FORMAT(out, "%s!", "a\xe2\x82\xac"));
    CHECK_TEXT(out, "a\xe2\x82\xac");
}

static void a_cleaned_name_is_plain_text(void) {
    char out[32];
    // NOLINTNEXTLINE(misc-misleading-bidirectional): that mark is what must be removed
    text_clean(out, sizeof(out), "  a\n\x1b[0m%s\xe2\x80\xae\xff\xc3\xa9 ");
    CHECK_TEXT(out, "a[0m%s?\xc3\xa9");
}

static void every_usual_encoding_decodes_alike(void) {
    static const Bytes files[] = {
        {(const u8 *)"a\n\xc3\xa9", 4},
        {(const u8 *)"\xef\xbb\xbf\x61\r\n\xc3\xa9", 8},
        {(const u8 *)"a\r\xe9", 3},
        {(const u8 *)"a\xe2\x80\x8b\ne\xcc\x81", 8},
        {(const u8 *)"\xff\xfe\x61\0\r\0\n\0\xe9\0", 10},
        {(const u8 *)"\xfe\xff\0a\0\n\0\xe9", 8},
        {(const u8 *)"a\0\n\0\xe9\0", 6},
    };
    for (u32 i = 0; i < COUNT_OF(files); i++) {
        char out[16];
        Span text = {0};
        check_context("file %u", i);
        CHECK(span_decode(&text, files[i], out, sizeof(out)) && span_is(text, "A\n\xc3\xa9"));
    }
}

static void only_whole_numbers_in_range_parse(void) {
    static const char *const refused[] = {"", "-", "1x", "1.0", "11", "99999999999999999999999"};
    i64 value = 0;
    for (u32 i = 0; i < COUNT_OF(refused); i++) {
        CHECK(!span_to_integer(span_of(refused[i]), -10, 10, &value));
    }
    CHECK(span_to_integer(span_trim(span_of(" -10\xc2\xa0\t")), -10, 10, &value) && value == -10);
}

int main(void) {
    RUN(an_arena_zeroes_and_aligns_reused_memory);
    RUN(fixed_point_is_symmetric_and_lengths_round_down);
    RUN(any_flipped_bit_changes_the_hash);
    RUN(a_reader_returns_what_was_written_and_fails_when_cut);
    RUN(text_is_cut_between_characters);
    RUN(a_cleaned_name_is_plain_text);
    RUN(every_usual_encoding_decodes_alike);
    RUN(only_whole_numbers_in_range_parse);
    return check_finish();
}
