// Asks for a sound by the name of its file. A frame with too many sounds drops the last ones.
#ifndef KIT_CUE_H
#define KIT_CUE_H

#include "api/sound.h"
#include "base/text.h"

// For example: cue_play(sounds, (SoundCue){.name = "thud", .pan = -0.5f}).
static inline void cue_play(SoundList *sounds, SoundCue cue) {
    if (sounds->count < SOUND_LIST_CAPACITY) {
        sounds->cues[sounds->count++] = cue;
    }
}

// At full volume, in the middle.
static inline void cue_named(SoundList *sounds, const char *name) {
    SoundCue cue = {.volume = 1};
    TEXT_COPY(cue.name, name);
    cue_play(sounds, cue);
}

#endif
