#include "engine/audio/mixer.h"

#include "engine/audio/bank.h"
#include "engine/audio/level.h"
#include "engine/audio/voice.h"

#include <math.h>
#include <string.h>

#define MUSIC_VOICES 3 // the current loop, and two on their way out
#define VOICE_COUNT (MIXER_EFFECT_VOICES + MUSIC_VOICES)
#define OWN_MEMORY_SIZE KILOBYTES(32)

#define LOUDEST_CUE 4.0f
#define LOWEST_PITCH 0.125f
#define HIGHEST_PITCH 8.0f

#define CROSS_FADE_SECONDS 0.5f
#define MUSIC_VOLUME_SECONDS 0.15f // from full to silent, for ducking and the volume setting
#define CUT_DECAY_SECONDS 0.003f
#define LIMITER_KNEE 0.75f // quieter mixes pass untouched
#define LIMITER_RELEASE_SECONDS 0.15f

struct Mixer {
    Bank bank;
    Voice voices[VOICE_COUNT]; // effects, then music
    Voice *music;              // the current loop's voice, or NULL
    Stereo cut;                // where voices stood when they were cut off, dying away
    f32 peak;                  // the limiter's memory of the loudest recent sample
};

Mixer *mixer_create(Arena *arena) {
    _Static_assert(sizeof(Mixer) + ARENA_ALIGNMENT + ARENA_ALIGNMENT <= (size_t)OWN_MEMORY_SIZE,
                   "the mixer must keep within MIXER_MEMORY_SIZE");
    Mixer *mixer = ARENA_NEW(arena, Mixer);
    mixer->bank.samples = arena_split(arena, MIXER_MEMORY_SIZE - OWN_MEMORY_SIZE);
    return mixer;
}

// A waveform that jumps to zero clicks, so its last value stays in the mix and decays.
static void cut_voice(Mixer *mixer, Voice *voice) {
    mixer->cut.left += voice->last.left;
    mixer->cut.right += voice->last.right;
    *voice = (Voice){0};
    if (mixer->music == voice) {
        mixer->music = NULL;
    }
}

bool mixer_load(Mixer *mixer, const char *name, Bytes file, Problem *problem) {
    Wav wav;
    if (!wav_parse(&wav, file, problem) ||
        !bank_store(&mixer->bank, span_of(name), &wav, problem)) {
        return false;
    }
    const Sound *sound = bank_find(&mixer->bank, span_of(name));
    for (u32 i = 0; i < VOICE_COUNT; i++) {
        if (mixer->voices[i].wav == &sound->wav) {
            cut_voice(mixer, &mixer->voices[i]);
        }
    }
    return true;
}

bool mixer_has(const Mixer *mixer, const char *name) {
    return bank_find(&mixer->bank, span_of(name)) != NULL;
}

// The name comes from the DLL, and may lack its terminator.
static const Wav *find_wav(const Mixer *mixer, const char name[SOUND_NAME_CAPACITY]) {
    const Sound *sound =
        memchr(name, 0, SOUND_NAME_CAPACITY) ? bank_find(&mixer->bank, span_of(name)) : NULL;
    return sound ? &sound->wav : NULL;
}

// Constant-power panning: the loudness is the same at every position.
static Stereo pan_gains(f32 pan) {
    return (Stereo){sqrtf((1 - pan) / 2), sqrtf((1 + pan) / 2)};
}

// The priority for voice stealing: the seconds left of an effect, or a fading loop's gain.
static f32 voice_worth(const Voice *voice) {
    if (!voice->wav) {
        return -1;
    }
    if (voice->loops) {
        return voice->gain;
    }
    return (f32)(voice->wav->frames - voice->cursor.frame) / ((f32)voice->wav->rate * voice->pitch);
}

static Voice *take_voice(Mixer *mixer, u32 first, u32 count) {
    Voice *least = &mixer->voices[first];
    for (u32 i = first + 1; i < first + count; i++) {
        if (voice_worth(&mixer->voices[i]) < voice_worth(least)) {
            least = &mixer->voices[i];
        }
    }
    cut_voice(mixer, least);
    return least;
}

static void start_effect(Mixer *mixer, const SoundCue *cue, f32 volume) {
    const Wav *wav = find_wav(mixer, cue->name);
    f32 gain = volume * (cue->volume == 0 ? 1 : level_within(cue->volume, 0, LOUDEST_CUE));
    if (!wav || gain < LEVEL_INAUDIBLE) {
        return;
    }
    *take_voice(mixer, 0, MIXER_EFFECT_VOICES) = (Voice){
        .wav = wav,
        .pitch = cue->pitch > 0 ? CLAMP(cue->pitch, LOWEST_PITCH, HIGHEST_PITCH) : 1,
        .pan = pan_gains(level_within(cue->pan, -1, 1)),
        .gain = gain,
        .target = gain,
    };
}

// A loop that is still fading out comes back from where it has got to.
static Voice *voice_for_music(Mixer *mixer, const Wav *wav) {
    for (u32 i = MIXER_EFFECT_VOICES; i < VOICE_COUNT; i++) {
        if (mixer->voices[i].wav == wav) {
            return &mixer->voices[i];
        }
    }
    Voice *voice = take_voice(mixer, MIXER_EFFECT_VOICES, MUSIC_VOICES);
    *voice = (Voice){.wav = wav, .loops = true, .pitch = 1, .pan = pan_gains(0)};
    return voice;
}

static void fade(Voice *voice, f32 target) {
    voice->target = target;
    voice->glide = MAX(voice->gain, target) / CROSS_FADE_SECONDS;
}

static void steer_music(Mixer *mixer, const Wav *wav, f32 gain) {
    Voice *playing = mixer->music;
    if (playing && playing->wav == wav) {
        if (playing->target != gain) {
            playing->target = gain;
            playing->glide = 1 / MUSIC_VOLUME_SECONDS;
        }
        return;
    }
    if (playing) {
        fade(playing, 0);
    }
    mixer->music = wav ? voice_for_music(mixer, wav) : NULL;
    if (mixer->music) {
        fade(mixer->music, gain);
    }
}

static f32 slider_gain(f32 position) {
    f32 within = level_within(position, 0, 1);
    return within * within;
}

void mixer_submit(Mixer *mixer, const SoundList *list, f32 sound_volume, f32 music_volume) {
    for (u32 i = 0; i < MIN(list->count, SOUND_LIST_CAPACITY); i++) {
        start_effect(mixer, &list->cues[i], slider_gain(sound_volume));
    }
    f32 music_gain = slider_gain(music_volume) * (1 - level_within(list->music_duck, 0, 1));
    steer_music(mixer, find_wav(mixer, list->music), level_flush(music_gain));
}

void mixer_drop_effects(Mixer *mixer) {
    for (u32 i = 0; i < MIXER_EFFECT_VOICES; i++) {
        cut_voice(mixer, &mixer->voices[i]);
    }
}

// What a value that falls by a factor of e in `seconds` is multiplied by, each frame.
static f32 decay_factor(f32 seconds, u32 sample_rate) {
    return 1 / (1 + 1 / (seconds * (f32)sample_rate));
}

static void add_cuts(Stereo *cut, f32 *out, u32 frames, u32 sample_rate) {
    f32 decay = decay_factor(CUT_DECAY_SECONDS, sample_rate);
    for (size_t i = 0; i < frames; i++) {
        *cut = (Stereo){level_flush(cut->left * decay), level_flush(cut->right * decay)};
        out[2 * i] += cut->left;
        out[2 * i + 1] += cut->right;
    }
}

// Bends peaks above the knee toward 1. Holding the gain down for a while afterwards keeps the
// waveform's shape, and turning both sides down alike keeps each sound in its place.
static void limit(f32 *peak, f32 *out, u32 frames, u32 sample_rate) {
    const f32 headroom = 1 - LIMITER_KNEE;
    f32 release = decay_factor(LIMITER_RELEASE_SECONDS, sample_rate);
    for (size_t i = 0; i < frames; i++) {
        f32 *pair = &out[2 * i];
        f32 loudest = MAX(fabsf(pair[0]), fabsf(pair[1]));
        *peak = MAX(loudest, level_flush(*peak * release));
        f32 excess = *peak - LIMITER_KNEE;
        if (excess > 0) {
            f32 gain = (LIMITER_KNEE + headroom * excess / (headroom + excess)) / *peak;
            pair[0] *= gain;
            pair[1] *= gain;
        }
    }
}

void mixer_mix(Mixer *mixer, f32 *out, u32 frames, u32 sample_rate) {
    ASSERT(sample_rate > 0);
    memset(out, 0, sizeof(Stereo) * frames);
    for (u32 i = 0; i < VOICE_COUNT; i++) {
        Voice *voice = &mixer->voices[i];
        if (voice->wav) {
            voice_mix(voice, out, frames, sample_rate);
        }
        if (voice->loops && voice != mixer->music && voice->gain == 0) {
            cut_voice(mixer, voice);
        }
    }
    add_cuts(&mixer->cut, out, frames, sample_rate);
    limit(&mixer->peak, out, frames, sample_rate);
}
