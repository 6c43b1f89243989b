#include "base/text.h"
#include "engine/app/app_parts.h"
#include "engine/stage/keys.h"

#define POLL_INTERVAL MILLISECONDS(60)
#define IDLE_AFTER MILLISECONDS(500) // with no frame for this long, nobody sees the title's bots
#define IDLE_INTERVAL MILLISECONDS(250)
#define HEADLESS_BATCH 4096
#define HEADLESS_HOLD SECONDS(30)

static void wire_up(App *app, Arena *arena) {
    const AppSetup *setup = &app->setup;
    Stage *stage = &app->stage;
    stage_create(stage, arena, setup->platform, setup->data_folder);
    stage->banners.print = setup->options->headless;
    stage->banners.now = app->now;
    stage->controls.settings = &app->preferences.settings;
    stage->recording.chosen_path = setup->options->record;
    stage->sync_test = setup->options->sync_test;
    stage->last_tick = setup->options->ticks ? setup->options->ticks : NO_LAST_TICK;
    stage->timeline.profiler = setup->options->headless ? NULL : &app->profiler;
    app->profiler.platform = setup->platform;

    app->file_buffer =
        writer_make(arena_reserve(arena, REPLAY_FILE_CAPACITY), REPLAY_FILE_CAPACITY);
    keyframes_create(&app->keyframes, arena);
    loop_create(&app->local.loop, arena);
    app->local.stage = stage;
    app->local.keyframes = &app->keyframes;
    app->viewer.stage = stage;
    app->viewer.keyframes = &app->keyframes;
    app->viewer.memory = arena_reserve(arena, REPLAY_FILE_CAPACITY);
    app->shelf.stage = stage;
    app->shelf.buffer = app->file_buffer;
    app->preferences.banners = &stage->banners;
    app->preferences.data_folder = setup->data_folder;
    app->assets.platform = setup->platform;
    app->assets.folder = setup->asset_folder;
    app->assets.buffer = app->file_buffer;
    app->levels.platform = setup->platform;
    app->levels.asset_folder = setup->asset_folder;
    app->levels.data_folder = setup->data_folder;
    app->menu.platform = setup->platform;
    app->screen.quads = arena_reserve(arena, sizeof(Quad) * DRAW_LIST_CAPACITY);
    app->screen.drawn_at = app->now;
    platform_random_bytes(setup->platform, &app->random, sizeof(app->random));
    platform_random_bytes(setup->platform, &app->nearby.id, sizeof(app->nearby.id));
}

// Headless, only a match that is made from one of the game's own levels needs any.
static bool load_assets(App *app, Arena *arena, Problem *problem) {
    const Options *options = app->setup.options;
    const GameDescription *game = &app->stage.builds.running->description;
    if (!options->headless) {
        return assets_load(&app->assets, arena, problem) &&
               assets_check_required(&app->assets, game, "", problem);
    }
    bool makes_match = options->start == START_LOCAL || options->start == START_HOST;
    return !makes_match || options->level ||
           assets_check_required(&app->assets, game, "levels", problem);
}

App *app_create(Arena *arena, const AppSetup *setup, Microseconds now) {
    App *app = ARENA_NEW(arena, App);
    app->setup = *setup;
    app->arena = arena;
    app->now = now;
    app->started_at = now;
    app->scripted = setup->options->headless || setup->options->ticks;
    wire_up(app, arena);
    preferences_load(&app->preferences, setup->user_name);

    Problem problem;
    app->started = builds_open(&app->stage.builds, setup->platform, setup->game_path, &problem) &&
                   load_assets(app, arena, &problem) && launch_from_flags(app, &problem);
    if (!app->started) {
        report_fail(&app->stage.report, &problem);
    }
    return app;
}

static void tell_of_pad(App *app, const InputEvent *event) {
    const Pad *pad = &app->stage.controls.pads[event->code % PAD_COUNT];
    if (event->kind == INPUT_PAD_LOST && pad->plugged) {
        banners_show(&app->stage.banners, TOPIC_NEWS, TONE_WARNING, "Pad %u was unplugged.",
                     event->code + 1);
    } else if (event->kind == INPUT_PAD && !pad->plugged) {
        banners_show(&app->stage.banners, TOPIC_NEWS, TONE_NOTE, "Pad %u is ready.",
                     event->code + 1);
    }
}

void app_input(App *app, const InputEvent *event, Microseconds now) {
    Controls *controls = &app->stage.controls;
    app->now = now;
    if (!app->started || app->ending_at) {
        return;
    }
    app->attended |= event->kind == INPUT_KEY_DOWN || event->kind == INPUT_MOUSE_DOWN;
    u32 pad_before = controls->pads[event->code % PAD_COUNT].down;
    if (event->kind == INPUT_CLOSE) {
        flow_end(app);
    } else if (event->kind == INPUT_DROP_FILE) {
        flow_open_replay(app, event->path);
    } else if (event->kind == INPUT_KEY_DOWN && !tools_key(app, event->code % KEY_COUNT)) {
        menu_queue_key(&app->menu, controls, event->code % KEY_COUNT);
    }
    tell_of_pad(app, event);
    controls_input(controls, event);
    menu_queue_input(&app->menu, event);
    if (event->kind == INPUT_PAD) {
        menu_queue_pad(&app->menu, pad_before, controls->pads[event->code % PAD_COUNT].down, now);
    }
}

void app_datagram(App *app, SocketId socket, const NetAddress *from, Bytes datagram,
                  Microseconds now) {
    app->now = now;
    online_datagram(app, socket, from, datagram);
}

// The one who drives the match decides when new rules take over.
static void follow_builds(App *app) {
    Stage *stage = &app->stage;
    Problem problem;
    stage_note_crash(stage);
    if (app->activity == ACTIVITY_REPLAY) {
        if (!viewer_follow_builds(&app->viewer, &problem)) {
            attract_update(app);
            flow_notice(app, OUTCOME_ERROR, problem.text);
        }
        return;
    }
    stage_take_new_view(stage);
    // From the handshake on, the rules change only by agreement.
    if (!app->online.on || (app->activity < ACTIVITY_LOBBY && !app->session.peers[0].present)) {
        local_follow_builds(&app->local);
    }
}

static void poll_files(App *app) {
    Stage *stage = &app->stage;
    Microseconds start = profiler_begin(stage->timeline.profiler);
    if (builds_poll(&stage->builds, &stage->banners)) {
        follow_builds(app);
        profiler_end(stage->timeline.profiler, ZONE_RELOAD, start);
    }
    if (app->activity == ACTIVITY_LOCAL) {
        local_follow_level(&app->local);
    } else {
        session_follow_level(&app->session);
    }
}

static bool is_over(App *app) {
    Stage *stage = &app->stage;
    const Options *options = app->setup.options;
    if (app->online.on) {
        return false;
    }
    u32 tick = timeline_confirmed(&stage->timeline);
    if (app->activity == ACTIVITY_REPLAY) {
        return (app->scripted || options->screenshot) &&
               tick >= MIN(stage->last_tick, app->viewer.playback.file.end);
    }
    if (app->activity == ACTIVITY_TITLE) {
        return options->ticks && !app->attended &&
               app->now - app->started_at >= options->ticks * TICK_MICROSECONDS;
    }
    bool plays_once = options->headless && stage->last_tick == NO_LAST_TICK;
    return app->activity == ACTIVITY_LOCAL &&
           (plays_once ? timeline_summary(&stage->timeline, tick).finished != 0
                       : tick >= stage->last_tick);
}

static void run_flat_out(App *app) {
    Stage *stage = &app->stage;
    for (u32 i = 0; i < HEADLESS_BATCH && !is_over(app) && !stage->failed && !stage_holds(stage);
         i++) {
        if (app->activity == ACTIVITY_LOCAL) {
            local_tick(&app->local);
        } else {
            viewer_seek(&app->viewer,
                        stage->sync_test ? stage->timeline.tick + 1 : stage->last_tick);
            stage_check_sync(stage);
        }
    }
}

// Returns when the activity next wants a turn.
static Microseconds run_activity(App *app) {
    bool headless = app->setup.options->headless;
    if (app->activity == ACTIVITY_ONLINE || app->activity == ACTIVITY_WATCHING) {
        return NEVER;
    }
    if (app_in_attract(app)) {
        if (headless || app->now - app->screen.drawn_at > IDLE_AFTER) {
            return NEVER;
        }
        attract_update(app);
    } else if (headless) {
        run_flat_out(app);
        return app->now;
    } else if (app->activity == ACTIVITY_REPLAY) {
        viewer_update(&app->viewer, app->now, app->screen.menu_open);
        stage_check_sync(&app->stage);
        return app->now + TICK_MICROSECONDS;
    }
    return local_update(&app->local, app->now, !app_in_attract(app) && app->screen.menu_open);
}

// With nobody to rebuild the game or to press a key, holding would be hanging.
static void give_up_if_stuck(App *app) {
    Stage *stage = &app->stage;
    if (!stage_holds(stage) || !app->held_since) {
        app->held_since = stage_holds(stage) ? app->now : 0;
    }
    bool at_once = app->setup.options->headless && !app->online.on && !stage->builds.staged;
    if (app->held_since && app->scripted &&
        (at_once || app->now - app->held_since > HEADLESS_HOLD)) {
        flow_notice(app, OUTCOME_ERROR, stage->banners.topics[TOPIC_CODE].text);
    }
}

Microseconds app_update(App *app, Microseconds now) {
    Stage *stage = &app->stage;
    app->now = now;
    if (!app->started) {
        return now;
    }
    stage->banners.now = now;
    tools_update(app);
    Microseconds next = online_update(app);
    if (app->ending_at) {
        return MIN(next, now + TICK_MICROSECONDS);
    }
    Microseconds due = run_activity(app);
    next = MIN(next, due);
    if (now - app->polled_at >= POLL_INTERVAL) {
        app->polled_at = now;
        banners_expire(&stage->banners);
        poll_files(app);
    }
    if (stage->builds.staged || stage_holds(stage) || app->held_since) {
        follow_builds(app);
        give_up_if_stuck(app);
    }
    if (stage->failed || (is_over(app) && !stage_holds(stage))) {
        flow_end(app);
    }
    return MIN(next, now + IDLE_INTERVAL);
}

const DrawList *app_draw(App *app, Microseconds now, Microseconds gpu_time) {
    app->now = now;
    if (app->started) {
        profiler_add(&app->profiler, ZONE_GPU, app->screen.drawn_at, gpu_time);
        frame_draw(app);
        preferences_update(&app->preferences, now);
    }
    return &app->screen.list;
}

void app_tell(App *app, const char *line) {
    banners_show(&app->stage.banners, TOPIC_NEWS, TONE_WARNING, "%s", line);
}

void app_fail(App *app, const Problem *problem) {
    report_fail(&app->stage.report, problem);
    if (app->started) {
        flow_end(app);
    }
}

Mixer *app_mixer(App *app) {
    return app->assets.mixer;
}

bool app_done(const App *app) {
    return !app->started ||
           (app->ending_at && app->session.phase == SESSION_CLOSED && reach_is_done(&app->reach));
}

Report app_finish(App *app) {
    Stage *stage = &app->stage;
    if (app->started) {
        flow_end(app);
        preferences_save(&app->preferences);
    }
    session_close(&app->session);
    mapping_close(&app->reach.mapping);
    seeker_close(&app->nearby.seeker);
    stage_end(stage);
    builds_close(&stage->builds);
    if (stage->recording.trouble.code) {
        Report *report = &stage->report;
        if (stage->recording.chosen_failed) {
            report_fail(report, &stage->recording.trouble);
        } else {
            TEXT_APPEND(report->message, "%sThe recording stopped. %s",
                        report->message[0] ? " " : "", stage->recording.trouble.text);
        }
    }
    return stage->report;
}
