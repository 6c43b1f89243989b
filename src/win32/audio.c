#include "win32/audio.h"

#define CONST_VTABLE
#include "win32/system.h"

#include <objbase.h>

#include <audioclient.h>
#include <mmdeviceapi.h>
#include <mmreg.h>
#include <string.h>

#define RETRY_MILLISECONDS 500
#define STALL_MILLISECONDS 2000 // a device that takes nothing for this long counts as lost
#define STOP_MILLISECONDS 500
#define MOST_FRAMES_AT_ONCE 16384u // four periods at 384 kHz

// AUDCLNT_STREAMFLAGS_AUTOCONVERTPCM and _SRC_DEFAULT_QUALITY, which older headers lack. With
// them, Windows fits our stereo to however many speakers there are.
#define STREAM_FLAGS_CONVERT 0x88000000u

// Microsoft's libraries do not define these for C.
static const CLSID enumerator_class = {
    0xbcde0395, 0xe52f, 0x467c, {0x8e, 0x3d, 0xc4, 0x57, 0x92, 0x91, 0x69, 0x2e}};
static const IID enumerator_id = {
    0xa95664d2, 0x9614, 0x4f35, {0xa7, 0x46, 0xde, 0x8d, 0xb6, 0x36, 0x17, 0xe6}};
static const IID listener_id = {
    0x7991eec9, 0x7e89, 0x4d85, {0x83, 0x90, 0x6c, 0x70, 0x3c, 0xec, 0x60, 0xc0}};
static const IID client_id = {
    0x1cb9ad4c, 0xdbfa, 0x4c32, {0xb1, 0x78, 0xc2, 0xf5, 0x68, 0xa7, 0x03, 0xb2}};
static const IID render_id = {
    0xf294acfc, 0x3146, 0x4483, {0xa7, 0xbf, 0xad, 0xdc, 0xa7, 0xc2, 0x60, 0xe2}};
static const IID unknown_id = {0, 0, 0, {0xc0, 0, 0, 0, 0, 0, 0, 0x46}};

// In order of urgency, since a wait reports the first that is set.
enum {
    SIGNAL_STOP,
    SIGNAL_NEW_DEFAULT,
    SIGNAL_BUFFER,
    SIGNAL_COUNT,
};

struct Audio {
    IMMNotificationClient listener; // first, so that its methods can find the rest
    SRWLOCK lock;
    Mixer *mixer; // NULL once stopped
    HANDLE thread;
    HANDLE signals[SIGNAL_COUNT];
    u64 frames_played;
    f32 mixed[2 * MOST_FRAMES_AT_ONCE];
};

typedef struct AudioOutput {
    IAudioClient *client;
    IAudioRenderClient *render;
    UINT32 buffer_frames;
    u32 rate;
    ULONGLONG fed_at; // milliseconds
} AudioOutput;

static HRESULT STDMETHODCALLTYPE listener_query(IMMNotificationClient *self, REFIID id,
                                                void **out) {
    *out = IsEqualIID(id, &listener_id) || IsEqualIID(id, &unknown_id) ? self : NULL;
    return *out ? S_OK : E_NOINTERFACE;
}

// The listener lives in the arena, so there is nothing to count.
static ULONG STDMETHODCALLTYPE listener_count(IMMNotificationClient *self) {
    (void)self;
    return 1;
}

static HRESULT STDMETHODCALLTYPE ignore_device(IMMNotificationClient *self, LPCWSTR device) {
    (void)self;
    (void)device;
    return S_OK;
}

static HRESULT STDMETHODCALLTYPE ignore_state(IMMNotificationClient *self, LPCWSTR device,
                                              DWORD state) {
    (void)state;
    return ignore_device(self, device);
}

static HRESULT STDMETHODCALLTYPE ignore_property(IMMNotificationClient *self, LPCWSTR device,
                                                 const PROPERTYKEY key) {
    (void)key;
    return ignore_device(self, device);
}

// Windows calls this on a thread of its own, where it must not block.
static HRESULT STDMETHODCALLTYPE default_changed(IMMNotificationClient *self, EDataFlow flow,
                                                 ERole role, LPCWSTR device) {
    (void)device;
    if (flow == eRender && role == eConsole) {
        SetEvent(((Audio *)self)->signals[SIGNAL_NEW_DEFAULT]);
    }
    return S_OK;
}

static const IMMNotificationClientVtbl listener_methods = {
    .QueryInterface = listener_query,
    .AddRef = listener_count,
    .Release = listener_count,
    .OnDeviceStateChanged = ignore_state,
    .OnDeviceAdded = ignore_device,
    .OnDeviceRemoved = ignore_device,
    .OnDefaultDeviceChanged = default_changed,
    .OnPropertyValueChanged = ignore_property,
};

static IAudioClient *open_default_client(IMMDeviceEnumerator *devices) {
    IMMDevice *device = NULL;
    if (FAILED(IMMDeviceEnumerator_GetDefaultAudioEndpoint(devices, eRender, eConsole, &device))) {
        return NULL;
    }
    IAudioClient *client = NULL;
    HRESULT result = IMMDevice_Activate(device, &client_id, CLSCTX_ALL, NULL, (void **)&client);
    IMMDevice_Release(device);
    return SUCCEEDED(result) ? client : NULL;
}

// Whether or not this succeeds, output_close releases what it took.
static bool output_open(AudioOutput *output, IMMDeviceEnumerator *devices, HANDLE buffer_signal) {
    IAudioClient *client = open_default_client(devices);
    WAVEFORMATEX *device_format = NULL;
    output->client = client;
    if (!client || FAILED(IAudioClient_GetMixFormat(client, &device_format))) {
        return false;
    }
    output->rate = device_format->nSamplesPerSec; // so that only the mixer resamples
    CoTaskMemFree(device_format);

    WAVEFORMATEX format = {
        .wFormatTag = WAVE_FORMAT_IEEE_FLOAT,
        .nChannels = 2,
        .nSamplesPerSec = output->rate,
        .nAvgBytesPerSec = output->rate * 2 * (u32)sizeof(f32),
        .nBlockAlign = 2 * sizeof(f32),
        .wBitsPerSample = 8 * sizeof(f32),
    };
    // Durations of zero ask for the smallest buffer that the system can keep fed.
    DWORD flags = AUDCLNT_STREAMFLAGS_EVENTCALLBACK | STREAM_FLAGS_CONVERT;
    return SUCCEEDED(IAudioClient_Initialize(client, AUDCLNT_SHAREMODE_SHARED, flags, 0, 0, &format,
                                             NULL)) &&
           SUCCEEDED(IAudioClient_SetEventHandle(client, buffer_signal)) &&
           SUCCEEDED(IAudioClient_GetBufferSize(client, &output->buffer_frames)) &&
           SUCCEEDED(IAudioClient_GetService(client, &render_id, (void **)&output->render));
}

static void output_close(AudioOutput *output) {
    if (output->render) {
        IAudioClient_Stop(output->client);
        IAudioRenderClient_Release(output->render);
    }
    if (output->client) {
        IAudioClient_Release(output->client);
    }
}

// Fills the free part of the device's buffer. False when the device is lost.
static bool output_feed(AudioOutput *output, Audio *audio) {
    UINT32 queued = 0;
    if (FAILED(IAudioClient_GetCurrentPadding(output->client, &queued))) {
        return false;
    }
    if (queued >= output->buffer_frames) {
        return GetTickCount64() - output->fed_at < STALL_MILLISECONDS;
    }
    UINT32 frames = MIN(output->buffer_frames - queued, MOST_FRAMES_AT_ONCE);

    // The device's buffer must go back within one period, so it is not held across the lock.
    audio_lock(audio);
    bool is_stopped = !audio->mixer;
    if (!is_stopped) {
        mixer_mix(audio->mixer, audio->mixed, frames, output->rate);
        audio->frames_played += frames;
    }
    audio_unlock(audio);

    BYTE *buffer = NULL;
    if (is_stopped || FAILED(IAudioRenderClient_GetBuffer(output->render, frames, &buffer))) {
        return false;
    }
    memcpy(buffer, audio->mixed, 2 * sizeof(f32) * frames);
    output->fed_at = GetTickCount64();
    return SUCCEEDED(IAudioRenderClient_ReleaseBuffer(output->render, frames, 0));
}

static void drop_stale_effects(Audio *audio) {
    audio_lock(audio);
    if (audio->mixer) {
        mixer_drop_effects(audio->mixer);
    }
    audio_unlock(audio);
}

// Plays until the device is lost or a signal says to leave it, and returns the last wait's result.
static DWORD play_on_default_device(Audio *audio, IMMDeviceEnumerator *devices) {
    DWORD woken = WAIT_TIMEOUT;
    AudioOutput output = {0};
    if (output_open(&output, devices, audio->signals[SIGNAL_BUFFER])) {
        drop_stale_effects(audio);
        // Start needs the event reset, and the last device may have set it.
        ResetEvent(audio->signals[SIGNAL_BUFFER]);
        bool playing = output_feed(&output, audio) && SUCCEEDED(IAudioClient_Start(output.client));
        while (playing) {
            // A lost device may stop signalling, so it is polled after a timeout too.
            woken = WaitForMultipleObjects(SIGNAL_COUNT, audio->signals, FALSE, RETRY_MILLISECONDS);
            playing = (woken == WAIT_OBJECT_0 + SIGNAL_BUFFER || woken == WAIT_TIMEOUT) &&
                      output_feed(&output, audio);
        }
    }
    output_close(&output);
    return woken;
}

static void play_until_lost(Audio *audio) {
    IMMDeviceEnumerator *devices = NULL;
    if (FAILED(CoCreateInstance(&enumerator_class, NULL, CLSCTX_ALL, &enumerator_id,
                                (void **)&devices))) {
        return;
    }
    HRESULT listening =
        IMMDeviceEnumerator_RegisterEndpointNotificationCallback(devices, &audio->listener);
    while (play_on_default_device(audio, devices) == WAIT_OBJECT_0 + SIGNAL_NEW_DEFAULT) {
    }
    if (SUCCEEDED(listening)) {
        IMMDeviceEnumerator_UnregisterEndpointNotificationCallback(devices, &audio->listener);
    }
    IMMDeviceEnumerator_Release(devices);
}

static DWORD WINAPI sound_thread(void *context) {
    Audio *audio = context;
    if (FAILED(CoInitializeEx(NULL, COINIT_MULTITHREADED))) {
        return 1;
    }
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_TIME_CRITICAL);
    do {
        play_until_lost(audio);
    } while (WaitForSingleObject(audio->signals[SIGNAL_STOP], RETRY_MILLISECONDS) == WAIT_TIMEOUT);
    CoUninitialize();
    return 0;
}

static void close_signals(Audio *audio) {
    for (u32 i = 0; i < SIGNAL_COUNT; i++) {
        if (audio->signals[i]) {
            CloseHandle(audio->signals[i]);
        }
    }
}

Audio *audio_start(Arena *arena, Mixer *mixer) {
    if (!mixer) {
        return NULL;
    }
    Audio *audio = ARENA_NEW(arena, Audio);
    audio->listener.lpVtbl = &listener_methods;
    audio->mixer = mixer;
    InitializeSRWLock(&audio->lock);
    bool signals_made = true;
    for (u32 i = 0; i < SIGNAL_COUNT; i++) {
        bool stays_set = i == SIGNAL_STOP;
        audio->signals[i] = CreateEventW(NULL, stays_set, FALSE, NULL);
        signals_made = signals_made && audio->signals[i];
    }
    audio->thread = signals_made ? CreateThread(NULL, 0, sound_thread, audio, 0, NULL) : NULL;
    if (!audio->thread) {
        close_signals(audio);
        return NULL;
    }
    return audio;
}

void audio_lock(Audio *audio) {
    if (audio) {
        AcquireSRWLockExclusive(&audio->lock);
    }
}

void audio_unlock(Audio *audio) {
    if (audio) {
        ReleaseSRWLockExclusive(&audio->lock);
    }
}

u64 audio_frames_played(Audio *audio) {
    audio_lock(audio);
    u64 frames = audio ? audio->frames_played : 0;
    audio_unlock(audio);
    return frames;
}

void audio_stop(Audio *audio) {
    if (!audio) {
        return;
    }
    audio_lock(audio);
    audio->mixer = NULL;
    audio_unlock(audio);
    SetEvent(audio->signals[SIGNAL_STOP]);

    // A thread that is stuck in a driver must not hold up the exit. Its events are left open.
    if (WaitForSingleObject(audio->thread, STOP_MILLISECONDS) == WAIT_OBJECT_0) {
        close_signals(audio);
    }
    CloseHandle(audio->thread);
}
