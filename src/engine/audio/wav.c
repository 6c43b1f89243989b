#include "engine/audio/wav.h"

#include "engine/audio/level.h"

#include <string.h>

#define FORMAT_PCM 0x0001
#define FORMAT_FLOAT 0x0003
#define FORMAT_IMA_ADPCM 0x0011
#define FORMAT_EXTENSIBLE 0xfffe

#define CHUNK_HEADER_SIZE 8

// Programs that write to a pipe cannot go back to fill the size in, and leave this much or more.
#define SIZE_UNKNOWN 0x7fff0000u

// An ADPCM block is made of words that the channels take in turn. A channel's first word holds
// one whole sample, and each later one holds eight codes.
#define ADPCM_WORD_SIZE 4
#define ADPCM_WORD_FRAMES 8

typedef struct Chunks {
    Bytes format;
    Bytes fact;
    Bytes sizes;
    Bytes data;
} Chunks;

static bool is_tag(Bytes tag, const char *expected) {
    return tag.size == 4 && memcmp(tag.data, expected, 4) == 0;
}

static bool read_header(Reader *reader, Problem *problem) {
    static const struct {
        const char *tag;
        const char *kind;
    } others[] = {
        {"RIFX", "a big-endian WAV file (RIFX)"}, {"riff", "a Sony Wave64 file"},
        {"OggS", "not a WAV file but Ogg"},       {"fLaC", "not a WAV file but FLAC"},
        {"FORM", "not a WAV file but AIFF"},      {"caff", "not a WAV file but CAF"},
        {"ID3\3", "not a WAV file but MP3"},      {"ID3\4", "not a WAV file but MP3"},
    };
    Bytes tag = read_bytes(reader, 4);
    read_u32(reader); // the file's size, which is often wrong
    if ((is_tag(tag, "RIFF") || is_tag(tag, "RF64") || is_tag(tag, "BW64")) &&
        is_tag(read_bytes(reader, 4), "WAVE")) {
        return true;
    }
    const char *kind = "not a WAV file";
    for (u32 i = 0; i < COUNT_OF(others); i++) {
        kind = is_tag(tag, others[i].tag) ? others[i].kind : kind;
    }
    return problem_set(problem, PROBLEM_INVALID, "this is %s; save it as a WAV of 16-bit PCM",
                       kind);
}

// RF64 and BW64 keep the size of the samples in a chunk of its own. Zero when it does not say.
static u32 long_data_size(Bytes sizes) {
    Reader reader = reader_make(sizes);
    read_u64(&reader); // the file's size
    u64 size = read_u64(&reader);
    return size < SIZE_UNKNOWN ? (u32)size : 0;
}

static bool find_chunks(Chunks *chunks, Bytes file, Problem *problem) {
    Reader reader = reader_make(file);
    if (!read_header(&reader, problem)) {
        return false;
    }
    while (!chunks->format.data || !chunks->data.data) {
        if (reader_left(&reader) < CHUNK_HEADER_SIZE) {
            return problem_set(problem, PROBLEM_DAMAGED, "the file ends without its %s",
                               chunks->format.data ? "samples" : "format");
        }
        Bytes tag = read_bytes(&reader, 4);
        u32 size = read_u32(&reader);
        if (is_tag(tag, "data") && size >= SIZE_UNKNOWN) {
            size = long_data_size(chunks->sizes);
            size = size ? size : reader_left(&reader);
        }
        Bytes body = read_bytes(&reader, size);
        if (reader.failed) {
            return problem_set(problem, PROBLEM_DAMAGED, "the file is cut short");
        }
        read_bytes(&reader, MIN(size % 2, reader_left(&reader)));
        if (is_tag(tag, "fmt ")) {
            chunks->format = body;
        } else if (is_tag(tag, "fact")) {
            chunks->fact = body;
        } else if (is_tag(tag, "ds64")) {
            chunks->sizes = body;
        } else if (is_tag(tag, "data")) {
            chunks->data = body;
        }
    }
    return true;
}

static const char *format_name(u32 format) {
    static const struct {
        u32 format;
        const char *name;
    } names[] = {
        {0x02, "Microsoft ADPCM"}, {0x06, "A-law"}, {0x07, "mu-law"}, {0x31, "GSM"}, {0x55, "MP3"}};
    for (u32 i = 0; i < COUNT_OF(names); i++) {
        if (names[i].format == format) {
            return names[i].name;
        }
    }
    return "this encoding";
}

static bool choose_encoding(Wav *wav, u32 format, u32 bits, Problem *problem) {
    u32 words_size = ADPCM_WORD_SIZE * wav->channels;
    bool blocks_fit = wav->block_size == (bits + 7) / 8 * wav->channels;
    if (format == FORMAT_PCM && bits >= 8 && bits <= 32) {
        wav->encoding = WAV_INTEGER;
    } else if (format == FORMAT_FLOAT && (bits == 32 || bits == 64)) {
        wav->encoding = WAV_FLOAT;
    } else if (format == FORMAT_IMA_ADPCM && bits == 4) {
        wav->encoding = WAV_ADPCM;
        blocks_fit = wav->block_size > 0 && wav->block_size % words_size == 0;
    } else {
        return problem_set(problem, PROBLEM_INVALID,
                           "the game cannot play %s (format %u, %u bits); save it as 16-bit PCM",
                           format_name(format), format, bits);
    }
    return blocks_fit ||
           problem_set(problem, PROBLEM_DAMAGED, "its block size of %u does not suit its format",
                       wav->block_size);
}

static bool parse_format(Wav *wav, Bytes chunk, Problem *problem) {
    Reader reader = reader_make(chunk);
    u32 format = read_u16(&reader);
    wav->channels = read_u16(&reader);
    wav->rate = read_u32(&reader);
    read_u32(&reader); // bytes a second
    wav->block_size = read_u16(&reader);
    u32 bits = read_u16(&reader);
    if (format == FORMAT_EXTENSIBLE) {
        read_u64(&reader); // the extension's size, the bits in use and the speakers
        format = read_u32(&reader);
    }
    if (reader.failed) {
        return problem_set(problem, PROBLEM_DAMAGED, "its format is cut short");
    }
    if (wav->channels != 1 && wav->channels != 2) {
        return problem_set(problem, PROBLEM_INVALID,
                           "it has %u channels; save it as mono or stereo", wav->channels);
    }
    if (wav->rate < WAV_LOWEST_RATE || wav->rate > WAV_HIGHEST_RATE) {
        return problem_set(problem, PROBLEM_INVALID, "its rate is %u Hz; use one from %u to %u Hz",
                           wav->rate, WAV_LOWEST_RATE, WAV_HIGHEST_RATE);
    }
    return choose_encoding(wav, format, bits, problem);
}

static u32 adpcm_frames_in(u32 size, u32 channels) {
    u32 words = size / (ADPCM_WORD_SIZE * channels);
    return words ? 1 + (words - 1) * ADPCM_WORD_FRAMES : 0;
}

static void count_frames(Wav *wav, Bytes fact) {
    wav->block_frames = 1;
    wav->frames = wav->samples.size / wav->block_size;
    if (wav->encoding != WAV_ADPCM) {
        return;
    }
    wav->block_frames = adpcm_frames_in(wav->block_size, wav->channels);
    wav->frames = wav->frames * wav->block_frames +
                  adpcm_frames_in(wav->samples.size % wav->block_size, wav->channels);

    // The last block is padded, which would leave a gap in a loop. A stated length that would cut
    // off more than that block is wrong: libsndfile states half the length of a stereo file.
    Reader reader = reader_make(fact);
    u32 stated = read_u32(&reader);
    if (stated > 0 && (u64)stated + wav->block_frames > wav->frames) {
        wav->frames = MIN(wav->frames, stated);
    }
}

bool wav_parse(Wav *wav, Bytes file, Problem *problem) {
    Chunks chunks = {0};
    if (!find_chunks(&chunks, file, problem) || !parse_format(wav, chunks.format, problem)) {
        return false;
    }
    wav->samples = chunks.data;
    count_frames(wav, chunks.fact);
    return wav->frames > 0 || problem_set(problem, PROBLEM_INVALID, "it has no samples");
}

// Moves the sample to the top of 32 bits, so that every width has the same scale.
static f32 decode_integer(const u8 *sample, u32 size) {
    u32 bits = 0;
    for (u32 i = 0; i < size; i++) {
        bits = bits >> 8 | (u32)sample[i] << 24;
    }
    u32 from_lowest = size == 1 ? bits : bits ^ 0x80000000u; // only 8-bit samples are unsigned
    return (f32)((i64)from_lowest - 0x80000000) / 2147483648.0f;
}

static f32 decode_float(const u8 *sample, u32 size) {
    f32 value;
    if (size == sizeof(f64)) {
        f64 wide;
        memcpy(&wide, sample, sizeof(wide));
        value = (f32)wide;
    } else {
        memcpy(&value, sample, sizeof(value));
    }
    return level_flush(level_within(value, -1, 1));
}

static void adpcm_apply(AdpcmState *state, u32 code) {
    static const i16 steps[] = {
        7,     8,     9,     10,    11,    12,    13,    14,    16,    17,    19,   21,    23,
        25,    28,    31,    34,    37,    41,    45,    50,    55,    60,    66,   73,    80,
        88,    97,    107,   118,   130,   143,   157,   173,   190,   209,   230,  253,   279,
        307,   337,   371,   408,   449,   494,   544,   598,   658,   724,   796,  876,   963,
        1060,  1166,  1282,  1411,  1552,  1707,  1878,  2066,  2272,  2499,  2749, 3024,  3327,
        3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845,  8630,  9493, 10442, 11487,
        12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};
    static const i8 index_changes[] = {-1, -1, -1, -1, 2, 4, 6, 8};
    i32 index = CLAMP(state->step_index, 0, (i32)COUNT_OF(steps) - 1);
    i32 step = steps[index];
    i32 change =
        step / 8 + (code & 1 ? step / 4 : 0) + (code & 2 ? step / 2 : 0) + (code & 4 ? step : 0);
    i32 value = state->value + (code & 8 ? -change : change);
    state->value = CLAMP(value, INT16_MIN, INT16_MAX);
    state->step_index = index + index_changes[code & 7];
}

static f32 decode_adpcm(AdpcmState *state, const u8 *first_word, u32 channels, u32 frame) {
    if (frame == 0) {
        state->value = (first_word[0] | (first_word[1] ^ 0x80) << 8) + INT16_MIN;
        state->step_index = first_word[2];
    } else {
        u32 code = frame - 1;
        u32 word = (1 + code / ADPCM_WORD_FRAMES) * ADPCM_WORD_SIZE * channels;
        u32 pair = first_word[word + code % ADPCM_WORD_FRAMES / 2];
        adpcm_apply(state, code % 2 ? pair >> 4 : pair & 15);
    }
    return (f32)state->value / 32768.0f;
}

static f32 decode(const Wav *wav, WavCursor *cursor, u32 channel) {
    const u8 *block =
        wav->samples.data + (size_t)(cursor->frame / wav->block_frames) * wav->block_size;
    if (wav->encoding == WAV_ADPCM) {
        return decode_adpcm(&cursor->adpcm[channel], block + (size_t)channel * ADPCM_WORD_SIZE,
                            wav->channels, cursor->frame % wav->block_frames);
    }
    u32 size = wav->block_size / wav->channels;
    const u8 *sample = block + (size_t)channel * size;
    return wav->encoding == WAV_FLOAT ? decode_float(sample, size) : decode_integer(sample, size);
}

Stereo wav_next(const Wav *wav, WavCursor *cursor) {
    ASSERT(cursor->frame < wav->frames);
    f32 left = decode(wav, cursor, 0);
    f32 right = wav->channels == 2 ? decode(wav, cursor, 1) : left;
    cursor->frame++;
    return (Stereo){left, right};
}
