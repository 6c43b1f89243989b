// The sounds that ship, and the view's use of them. Some play too rarely for a test to meet, so the
// names are read out of the view's source.
#include "base/span.h"
#include "base/text.h"
#include "engine/audio/mixer.h"
#include "engine/audio/wav.h"
#include "support/check.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <io.h>
#else
#include <dirent.h>
#endif

#define SOUND_FOLDER "assets/sounds"
#define VIEW_FOLDER "src/game"
#define MOST_PATHS 256
#define SEAM_FRAMES 64
#define SILENCE 0.002f

typedef struct Paths {
    u32 count;
    char items[MOST_PATHS][128];
} Paths;

static void add_path(Paths *paths, const char *folder, const char *name) {
    if (name[0] != '.' && CHECK(paths->count < MOST_PATHS)) {
        text_format(paths->items[paths->count++], sizeof(paths->items[0]), "%s/%s", folder, name);
    }
}

// Adds nothing for a file.
static void add_children(Paths *paths, const char *folder) {
#ifdef _WIN32
    char pattern[sizeof(paths->items[0])];
    TEXT_FORMAT(pattern, "%s/*", folder);
    struct _finddata_t item;
    intptr_t listing = _findfirst(pattern, &item);
    if (listing != -1) {
        do {
            add_path(paths, folder, item.name);
        } while (_findnext(listing, &item) == 0);
        _findclose(listing);
    }
#else
    DIR *listing = opendir(folder);
    if (listing) {
        for (struct dirent *item = readdir(listing); item; item = readdir(listing)) {
            add_path(paths, folder, item->d_name);
        }
        closedir(listing);
    }
#endif
}

static const Paths *list(const char *folder) {
    Paths *paths = ARENA_NEW(check_arena(), Paths);
    add_children(paths, folder);
    for (u32 i = 0; i < paths->count; i++) {
        add_children(paths, paths->items[i]);
    }
    CHECK(paths->count > 0);
    return paths;
}

// With a terminator after its end.
static Bytes read_whole(const char *path) {
    check_context("%s", path);
    FILE *file = fopen(path, "rb");
    ASSERT(file);
    (void)fseek(file, 0, SEEK_END);
    size_t size = (size_t)ftell(file);
    (void)fseek(file, 0, SEEK_SET);
    u8 *data = arena_push(check_arena(), size + 1);
    Bytes bytes = {data, (u32)fread(data, 1, size, file)};
    (void)fclose(file);
    return bytes;
}

static void name_of(char name[SOUND_NAME_CAPACITY], const char *path) {
    Span rest = span_of(strrchr(path, '/') + 1);
    span_copy(name, SOUND_NAME_CAPACITY, span_take(&rest, '.'));
}

static Mixer *load_all(void) {
    Mixer *mixer = mixer_create(check_arena());
    const Paths *sounds = list(SOUND_FOLDER);
    for (u32 i = 0; i < sounds->count; i++) {
        char name[SOUND_NAME_CAPACITY];
        name_of(name, sounds->items[i]);
        Problem problem = {0};
        CHECK(mixer_load(mixer, name, read_whole(sounds->items[i]), &problem));
    }
    return mixer;
}

// A quoted word is a sound's name in the tables of feedback, and on a line that speaks of sound.
static void check_line(const Mixer *mixer, const char *path, Span line) {
    char text[256];
    span_copy(text, sizeof(text), line);
    if (!strstr(path, "feedback") && !strstr(text, "sound") && !strstr(text, "cue_") &&
        !strstr(text, "music") && !strstr(text, "\"menu_")) {
        return;
    }
    for (span_take(&line, '"'); line.length > 0; span_take(&line, '"')) {
        span_copy(text, sizeof(text), span_take(&line, '"'));
        if (text[0] && text[strspn(text, "abcdefghijklmnopqrstuvwxyz_")] == 0) {
            check_context("%s names \"%s\"", path, text);
            CHECK(mixer_has(mixer, text));
        }
    }
}

static void every_sound_that_the_view_names_exists_and_loads(void) {
    const Mixer *mixer = load_all();
    const Paths *sources = list(VIEW_FOLDER);
    for (u32 i = 0; i < sources->count; i++) {
        const char *path = sources->items[i];
        Span rest = span_of(strchr(path, '.') ? (const char *)read_whole(path).data : "");
        while (rest.length > 0) {
            check_line(mixer, path, span_take(&rest, '\n'));
        }
    }
}

static void the_view_names_every_sound(void) {
    const Paths *sources = list(VIEW_FOLDER);
    const char *texts[MOST_PATHS] = {0};
    for (u32 i = 0; i < sources->count; i++) {
        const char *path = sources->items[i];
        texts[i] = strchr(path, '.') ? (const char *)read_whole(path).data : "";
    }
    const Paths *sounds = list(SOUND_FOLDER);
    for (u32 i = 0; i < sounds->count; i++) {
        char name[SOUND_NAME_CAPACITY];
        char quoted[SOUND_NAME_CAPACITY + 2];
        name_of(name, sounds->items[i]);
        TEXT_FORMAT(quoted, "\"%s\"", name);
        bool is_named = false;
        for (u32 source = 0; source < MOST_PATHS && texts[source]; source++) {
            is_named = is_named || strstr(texts[source], quoted);
        }
        check_context("%s", name);
        CHECK(is_named);
    }
}

typedef struct Wave {
    const f32 *samples;
    u32 count;
} Wave;

// Its left side.
static Wave decode(const char *path) {
    Wav wav;
    Problem problem = {0};
    bool is_read = wav_parse(&wav, read_whole(path), &problem);
    ASSERT(is_read);
    f32 *samples = arena_push(check_arena(), sizeof(f32) * wav.frames);
    WavCursor cursor = {0};
    for (u32 i = 0; i < wav.frames; i++) {
        samples[i] = wav_next(&wav, &cursor).left;
    }
    return (Wave){samples, wav.frames};
}

static f32 peak_of(const f32 *samples, u32 count) {
    f32 peak = 0;
    for (u32 i = 0; i < count; i++) {
        peak = fmaxf(peak, fabsf(samples[i]));
    }
    return peak;
}

static void every_sound_is_audible_unclipped_and_centred_on_zero(void) {
    const Paths *sounds = list(SOUND_FOLDER);
    for (u32 i = 0; i < sounds->count; i++) {
        Wave wave = decode(sounds->items[i]);
        f64 sum = 0;
        for (u32 frame = 0; frame < wave.count; frame++) {
            sum += (f64)wave.samples[frame];
        }
        f32 peak = peak_of(wave.samples, wave.count);
        CHECK(peak > 0.1f && peak < 0.95f);
        CHECK(fabs(sum / wave.count) < (f64)SILENCE);
    }
}

static void effects_start_and_end_without_a_click(void) {
    const Paths *sounds = list(SOUND_FOLDER);
    for (u32 i = 0; i < sounds->count; i++) {
        if (!strstr(sounds->items[i], "/music_")) {
            Wave wave = decode(sounds->items[i]);
            CHECK(fabsf(wave.samples[0]) < SILENCE);
            CHECK(fabsf(wave.samples[wave.count - 1]) < SILENCE);
        }
    }
}

static void loops_have_neither_a_click_nor_a_gap_at_the_seam(void) {
    const Paths *sounds = list(SOUND_FOLDER);
    u32 loops = 0;
    for (u32 i = 0; i < sounds->count; i++) {
        if (!strstr(sounds->items[i], "/music_")) {
            continue;
        }
        Wave wave = decode(sounds->items[i]);
        const f32 *end = wave.samples + wave.count;
        f32 steepest = 0;
        for (const f32 *at = end - SEAM_FRAMES; at < end; at++) {
            steepest = fmaxf(steepest, fabsf(at[0] - at[-1]));
        }
        CHECK(fabsf(wave.samples[0] - end[-1]) <= steepest);
        CHECK(peak_of(end - SEAM_FRAMES, SEAM_FRAMES) > SILENCE);
        CHECK(peak_of(wave.samples, SEAM_FRAMES) > SILENCE);
        loops++;
    }
    CHECK(loops > 0);
}

int main(void) {
    RUN(every_sound_that_the_view_names_exists_and_loads);
    RUN(the_view_names_every_sound);
    RUN(every_sound_is_audible_unclipped_and_centred_on_zero);
    RUN(effects_start_and_end_without_a_click);
    RUN(loops_have_neither_a_click_nor_a_gap_at_the_seam);
    return check_finish();
}
