// Reads WAV files: 8, 16, 24 and 32-bit PCM, 32 and 64-bit float, and IMA ADPCM, in mono or stereo,
// as RIFF, RF64 or BW64.
// Samples stay as the file has them and are decoded as they play, so loading is only a copy.
#ifndef ENGINE_AUDIO_WAV_H
#define ENGINE_AUDIO_WAV_H

#include "base/bytes.h"
#include "base/problem.h"

#define WAV_LOWEST_RATE 4000
#define WAV_HIGHEST_RATE 192000

typedef enum WavEncoding {
    WAV_INTEGER,
    WAV_FLOAT,
    WAV_ADPCM,
} WavEncoding;

// `samples` borrows from the file.
typedef struct Wav {
    Bytes samples;
    WavEncoding encoding;
    u32 channels;
    u32 rate;
    u32 frames; // at least 1
    u32 block_size;
    u32 block_frames; // 1, but for ADPCM
} Wav;

typedef struct Stereo {
    f32 left, right;
} Stereo;

typedef struct AdpcmState {
    i32 value;
    i32 step_index;
} AdpcmState;

// Zero is the start of the sound.
typedef struct WavCursor {
    u32 frame;
    AdpcmState adpcm[2];
} WavCursor;

// The Problem names no file.
bool wav_parse(Wav *wav, Bytes file, Problem *problem);

// The frame at the cursor, from -1 to 1, with mono on both sides. There must be one left.
Stereo wav_next(const Wav *wav, WavCursor *cursor);

#endif
