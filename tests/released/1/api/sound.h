// What a frame wants heard. Sounds go by the name of their file in assets/sounds, without ".wav".
#ifndef API_SOUND_H
#define API_SOUND_H

#include "base/types.h"

#define SOUND_NAME_CAPACITY 32
#define SOUND_LIST_CAPACITY 32

// Starts a sound once. This struct is frozen.
typedef struct SoundCue {
    char name[SOUND_NAME_CAPACITY];
    f32 volume; // zero means 1
    f32 pan;    // from -1 (left) to 1 (right)
    f32 pitch;  // playback rate; zero means 1
} SoundCue;

typedef struct SoundList {
    u32 size;
    u32 count;
    char music[SOUND_NAME_CAPACITY]; // the loop that should be playing; empty for none
    f32 music_duck;                  // from 0 (full volume) to 1 (silent)
    SoundCue cues[SOUND_LIST_CAPACITY];
} SoundList;

#endif
