#include "engine/app/frame.h"

#include "engine/path.h"

#include <string.h>

#define RECENT_STATES (4 * TICKS_PER_SECOND)
#define LONGEST_FRAME MILLISECONDS(100)

void frame_create(Frame *frame, Arena *arena, DataFolder folder, Banners *banners,
                  Microseconds now) {
    frame->folder = folder;
    frame->banners = banners;
    frame->view_memory = arena_push(arena, GAME_VIEW_CAPACITY);
    frame->quads = arena_reserve(arena, sizeof(Quad) * DRAW_LIST_CAPACITY);
    frame->drawn_at = now;
}

static bool data_path(const Frame *frame, const char *name, char path[PATH_CAPACITY]) {
    return name[0] && name[0] != '.' && !strpbrk(name, "/\\:") &&
           path_join(path, frame->folder.path, "%s", name);
}

static i32 serve_read(void *context, const char *name, void *out, u32 capacity) {
    Frame *frame = context;
    char path[PATH_CAPACITY];
    Writer file = writer_make(out, capacity);
    Problem problem;
    bool read = data_path(frame, name, path) &&
                platform_read_file(frame->folder.platform, path, &file, &problem);
    return read ? (i32)file.size : -1;
}

static u32 serve_write(void *context, const char *name, const void *data, u32 size) {
    Frame *frame = context;
    char path[PATH_CAPACITY];
    if (!data_path(frame, name, path)) {
        banners_show(frame->banners, TOPIC_FILES, TONE_WARNING,
                     "Not saved. \"%s\" is no plain name.", name);
        return false;
    }
    platform_save_file(frame->folder.platform, path, (Bytes){data, size});
    return true;
}

static void serve_print(void *context, const char *line) {
    platform_log(((Frame *)context)->folder.platform, line);
}

static void serve_key_name(void *context, u32 scan_code, char *out, u32 capacity) {
    platform_key_name(((Frame *)context)->folder.platform, scan_code, out, capacity);
}

static bool call_game(Frame *frame, const FrameScene *scene, bool is_new, GameOutput *output) {
    const Match *match = scene->match;
    const Timeline *timeline = &match->timeline;
    const void *recent[RECENT_STATES + 1];
    u32 recent_count = MIN(timeline->tick - timeline->oldest, RECENT_STATES) + 1;
    for (u32 age = 0; age < recent_count; age++) {
        recent[age] = timeline_snapshot(timeline, timeline->tick - age);
    }
    GameServices services = {sizeof(services), frame,       serve_read,
                             serve_write,      serve_print, serve_key_name};
    GameFrame game_frame = {
        .size = sizeof(game_frame),
        .time_jumped = is_new || match->jumps != frame->jumps,
        .rolled_back = timeline->counts.rollbacks != frame->rollbacks,
        .debug_shapes = scene->debug_shapes,
        .blend = scene->blend.fraction,
        .seconds = (f32)MIN(scene->now - frame->drawn_at, LONGEST_FRAME) / 1e6f,
        .speed = scene->blend.speed,
        .recent_count = recent_count,
        .trail_count = scene->trail_count,
        .memory = frame->view_memory,
        .previous = recent[recent_count > 1],
        .current = recent[0],
        .confirmed = match_confirmed_state(match),
        .recent = recent,
        .trail = scene->trail,
        .atlas = scene->atlas,
        .input = scene->input,
        .shell = scene->shell,
        .services = &services,
        .settings = scene->settings,
    };
    frame->jumps = match->jumps;
    frame->rollbacks = timeline->counts.rollbacks;
    frame->drawn_at = scene->now;
    return game_code_render(timeline->code, &game_frame, output);
}

void frame_render(Frame *frame, const FrameScene *scene, SoundList *sound, Request *request) {
    u32 generation = scene->match->reloader->memory_generation;
    bool is_new = generation != frame->memory_generation;
    if (is_new) {
        frame->memory_generation = generation;
        memset(frame->view_memory, 0, GAME_VIEW_CAPACITY);
    }
    *sound = (SoundList){.size = sizeof(*sound)};
    *request = (Request){.size = sizeof(*request)};
    frame->list = (DrawList){sizeof(DrawList), .capacity = DRAW_LIST_CAPACITY, frame->quads};
    GameOutput output = {sizeof(output), .draw = &frame->list, .sound = sound, .request = request};
    if (call_game(frame, scene, is_new, &output)) {
        frame->game_quads = MIN(frame->list.count, DRAW_LIST_CAPACITY);
        frame->menu_open = output.menu_open != 0;
        frame->typing = output.typing != 0;
        frame->seeks_games = output.seeks_games != 0;
    } else {
        *sound = (SoundList){.size = sizeof(*sound)};
        request->kind = REQUEST_NONE;
    }
    frame->list.count = frame->game_quads;
}
