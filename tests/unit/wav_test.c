#include "base/random.h"
#include "engine/audio/wav.h"
#include "support/check.h"
#include "support/wav_file.h"

#include <string.h>

#define BYTES_OF(literal) ((Bytes){(const u8 *)(literal), sizeof(literal) - 1})
#define TWO_SAMPLES BYTES_OF("\x00\x40\x00\x80") // 0.5 and -1
#define ADPCM_BLOCK "\x10\xfe\x28\x00\x00\x10\x3c\x00\x17\x9f\x42\xc8\x3b\x70\xe5\x6d"

static Bytes make(WavFile file) {
    return wav_file_make(check_arena(), file);
}

static void check_plays(Bytes file, f32 first, f32 second) {
    Wav wav;
    Problem problem = {0};
    REQUIRE(wav_parse(&wav, file, &problem));
    REQUIRE(wav.frames * wav.channels == 2);
    WavCursor cursor = {0};
    Stereo frame = wav_next(&wav, &cursor);
    CHECK(frame.left == first);
    CHECK((wav.channels == 2 ? frame : wav_next(&wav, &cursor)).right == second);
}

static void check_refused(Bytes file, ProblemCode code, const char *cause) {
    Wav wav;
    Problem problem = {0};
    CHECK(!wav_parse(&wav, file, &problem));
    CHECK_EQUAL(problem.code, code);
    CHECK_CONTAINS(problem.text, cause);
}

static void every_sample_format_gives_the_same_values(void) {
    const WavFile files[] = {
        {.bits = 8, .samples = BYTES_OF("\xc0\x00")},
        {.bits = 16, .samples = TWO_SAMPLES},
        {.bits = 24, .samples = BYTES_OF("\0\0\x40\0\0\x80")},
        {.bits = 32, .samples = BYTES_OF("\0\0\0\x40\0\0\0\x80")},
        {.format = 3, .bits = 32, .samples = BYTES_OF("\0\0\0\x3f\0\0\x80\xbf")},
        {.format = 3, .bits = 64, .samples = BYTES_OF("\0\0\0\0\0\0\xe0\x3f\0\0\0\0\0\0\xf0\xbf")},
    };
    for (u32 i = 0; i < COUNT_OF(files) * 4; i++) {
        WavFile file = files[i / 4];
        file.channels = (u16)(1 + i % 2);
        file.extensible = i % 4 >= 2;
        check_context("file %u, variant %u", i / 4, i % 4);
        check_plays(make(file), 0.5f, -1);
    }
}

static void a_float_nan_is_silence_and_infinity_is_full_scale(void) {
    Bytes samples = BYTES_OF("\0\0\xc0\x7f\0\0\x80\x7f");
    check_plays(make((WavFile){.format = 3, .bits = 32, .samples = samples}), 0, 1);
}

static void adpcm_decodes_as_sox_does_and_stops_at_its_stated_length(void) {
    static const i16 expected[9][2] = {{-496, 4096}, {135, 2108},   {406, 3915},
                                       {-827, 4149}, {-1355, 7348}, {-554, 12380},
                                       {757, 3674},  {581, -9378},  {-861, 13207}};
    WavFile file = {.format = 0x11, .channels = 2, .bits = 4, .block_size = 16};
    file.samples = BYTES_OF(ADPCM_BLOCK ADPCM_BLOCK);
    file.stated_frames = 15;
    Wav wav;
    Problem problem = {0};
    REQUIRE(wav_parse(&wav, make(file), &problem));
    CHECK_EQUAL(wav.frames, 15);
    WavCursor cursor = {0};
    for (u32 i = 0; i < wav.frames; i++) {
        Stereo frame = wav_next(&wav, &cursor);
        CHECK_EQUAL(frame.left * 32768, expected[i % 9][0]);
        CHECK_EQUAL(frame.right * 32768, expected[i % 9][1]);
    }
}

static void a_stated_length_that_cuts_off_whole_blocks_is_ignored(void) {
    WavFile file = {.format = 0x11, .channels = 2, .bits = 4, .block_size = 16};
    file.samples = BYTES_OF(ADPCM_BLOCK ADPCM_BLOCK ADPCM_BLOCK ADPCM_BLOCK);
    static const u32 stated_and_played[][2] = {{18, 36}, {27, 36}, {28, 28}, {72, 36}};
    for (u32 i = 0; i < COUNT_OF(stated_and_played); i++) {
        file.stated_frames = stated_and_played[i][0];
        Wav wav;
        Problem problem = {0};
        REQUIRE(wav_parse(&wav, make(file), &problem));
        CHECK_EQUAL(wav.frames, stated_and_played[i][1]);
    }
}

static void rf64_and_bw64_take_their_length_from_the_chunk_of_sizes(void) {
    static const char *const tags[] = {"RF64", "BW64"};
    for (u32 i = 0; i < COUNT_OF(tags); i++) {
        Bytes sizes = BYTES_OF("ds64\x10\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0");
        Bytes samples_and_more = BYTES_OF("\x00\x40\x00\x80JUNK\0\0\0\0");
        Bytes file = make((WavFile){.first_chunks = sizes, .samples = samples_and_more});
        memcpy((u8 *)file.data, tags[i], 4);
        memset((u8 *)file.data + file.size - samples_and_more.size - 4, 0xff, 4);
        check_plays(file, 0.5f, -1);
    }
}

static void unknown_odd_and_empty_chunks_are_skipped(void) {
    Bytes chunks = BYTES_OF("LIST\3\0\0\0xyz\0JUNK\0\0\0\0");
    check_plays(make((WavFile){.first_chunks = chunks, .samples = TWO_SAMPLES}), 0.5f, -1);
}

static void a_file_written_to_a_pipe_plays_to_its_end(void) {
    Bytes file = make((WavFile){.samples = TWO_SAMPLES});
    memset((u8 *)file.data + file.size - 8, 0xff, 4);
    check_plays(file, 0.5f, -1);
}

static void a_refusal_names_its_cause(void) {
    check_refused(BYTES_OF("OggS and so on"), PROBLEM_INVALID, "not a WAV file but Ogg; save it");
    check_refused(BYTES_OF("Some words"), PROBLEM_INVALID, "not a WAV file;");
    check_refused(BYTES_OF("RIFX\0\0\0\0WAVE"), PROBLEM_INVALID, "big-endian");
    check_refused(make((WavFile){.format = 7, .bits = 8}), PROBLEM_INVALID, "mu-law");
    check_refused(make((WavFile){0}), PROBLEM_INVALID, "no samples");
    check_refused(make((WavFile){.channels = 6}), PROBLEM_INVALID, "6 channels");
    check_refused(make((WavFile){.rate = 384000}), PROBLEM_INVALID, "384000 Hz");
    check_refused(make((WavFile){.format = 85}), PROBLEM_INVALID, "save it as 16-bit PCM");
    check_refused(make((WavFile){.block_size = 3}), PROBLEM_DAMAGED, "block size of 3");
}

static void a_half_written_file_is_refused_wherever_it_ends(void) {
    Bytes file = make((WavFile){.extensible = true, .samples = TWO_SAMPLES});
    for (u32 size = 12; size < file.size; size++) {
        check_context("%u bytes", size);
        check_refused((Bytes){file.data, size}, PROBLEM_DAMAGED, "the file");
    }
}

static void a_damaged_file_is_refused_or_plays_within_range(void) {
    u32 random = 1;
    u32 played = 0;
    for (u32 round = 0; round < 20000; round++) {
        WavFile adpcm = {.format = 0x11, .bits = 4, .block_size = 12};
        WavFile file = round % 2 ? adpcm : (WavFile){.format = 3, .bits = 32};
        file.samples = BYTES_OF(ADPCM_BLOCK ADPCM_BLOCK);
        Bytes bytes = make(file);
        for (u32 i = 0; i < 3; i++) {
            ((u8 *)bytes.data)[random_below(&random, bytes.size)] = (u8)random_next(&random);
        }
        Wav wav;
        Problem problem = {0};
        if (!wav_parse(&wav, bytes, &problem)) {
            continue;
        }
        played++;
        for (WavCursor cursor = {0}; cursor.frame < wav.frames;) {
            Stereo frame = wav_next(&wav, &cursor);
            REQUIRE(ABS(frame.left) <= 1 && ABS(frame.right) <= 1);
        }
    }
    CHECK(played > 1000);
}

int main(void) {
    RUN(every_sample_format_gives_the_same_values);
    RUN(a_float_nan_is_silence_and_infinity_is_full_scale);
    RUN(adpcm_decodes_as_sox_does_and_stops_at_its_stated_length);
    RUN(a_stated_length_that_cuts_off_whole_blocks_is_ignored);
    RUN(rf64_and_bw64_take_their_length_from_the_chunk_of_sizes);
    RUN(unknown_odd_and_empty_chunks_are_skipped);
    RUN(a_file_written_to_a_pipe_plays_to_its_end);
    RUN(a_refusal_names_its_cause);
    RUN(a_half_written_file_is_refused_wherever_it_ends);
    RUN(a_damaged_file_is_refused_or_plays_within_range);
    return check_finish();
}
