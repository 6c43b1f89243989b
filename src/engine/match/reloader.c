#include "engine/match/reloader.h"

#include "engine/timeline/migrate.h"

static void unload(GameCode **code) {
    if (*code) {
        game_code_unload(*code);
    }
    *code = NULL;
}

// The window and the renderer were made for the first build's screen.
static bool check_screen(const GameCode *running, const GameCode *code, Problem *problem) {
    const GameDescription *game = &code->description;
    return !running ||
           (game->screen_width == running->description.screen_width &&
            game->screen_height == running->description.screen_height) ||
           problem_set(problem, PROBLEM_INVALID,
                       "its screen is now %u by %u. Start the game again for that",
                       game->screen_width, game->screen_height);
}

// A build that cannot make a first state could not take over a match either.
static GameCode *load(Reloader *reloader, Problem *problem) {
    unload(&reloader->superseded);
    GameCode *code = reloader->slots;
    while (code == reloader->running || code == reloader->staged || code == reloader->previous) {
        code++;
    }
    reloader->stamp = platform_file_stamp(reloader->platform, reloader->path);
    if (!game_code_load(code, reloader->platform, reloader->path, problem)) {
        return NULL;
    }
    StateBuffer *plain = &reloader->plain_states[code - reloader->slots];
    if (!check_screen(reloader->running, code, problem) ||
        !game_code_init(code, &(MatchSetup){0}, plain, problem)) {
        problem_blame(problem, reloader->path);
        unload(&code);
    }
    return code;
}

bool reloader_open(Reloader *reloader, Platform *platform, Banners *banners, const char *path,
                   Problem *problem) {
    reloader->platform = platform;
    reloader->banners = banners;
    reloader->path = path;
    reloader->running = load(reloader, problem);
    return reloader->running != NULL;
}

void reloader_close(Reloader *reloader) {
    unload(&reloader->running);
    unload(&reloader->staged);
    unload(&reloader->superseded);
    unload(&reloader->previous);
}

static void show_refusal(Reloader *reloader, const Problem *problem) {
    banners_show(reloader->banners, TOPIC_CODE, TONE_ERROR, "Not loaded; the old build runs on. %s",
                 problem->text);
}

bool reloader_poll(Reloader *reloader) {
    u64 stamp = platform_file_stamp(reloader->platform, reloader->path);
    // A linker may delete the file before it writes the new one.
    if (stamp == reloader->stamp || stamp == 0 || (reloader->superseded && reloader->pinned)) {
        return false;
    }
    Problem problem;
    GameCode *code = load(reloader, &problem);
    if (code) {
        reloader->superseded = reloader->staged;
        reloader->staged = code;
        reloader->falling_back = false;
        banners_clear(reloader->banners, TOPIC_CODE);
    } else if (problem.code == PROBLEM_IN_USE) {
        reloader->stamp = 0;
    } else {
        show_refusal(reloader, &problem);
    }
    return true;
}

void reloader_pin(Reloader *reloader, bool pinned) {
    reloader->pinned = pinned;
}

static void take_out(Reloader *reloader, const GameCode *code) {
    GameCode **places[] = {&reloader->staged, &reloader->superseded, &reloader->previous};
    for (u32 i = 0; i < COUNT_OF(places); i++) {
        *places[i] = *places[i] == code ? NULL : *places[i];
    }
}

void reloader_reject(Reloader *reloader, GameCode *code, const Problem *problem) {
    show_refusal(reloader, problem);
    take_out(reloader, code);
    game_code_unload(code);
}

static void announce(Reloader *reloader, const GameCode *code) {
    const GameCode *old = reloader->running;
    if (code == reloader->previous) {
        banners_show(reloader->banners, TOPIC_NEWS, TONE_WARNING,
                     "The match has gone back to the previous build.");
    } else if (!reloader->falling_back) {
        char changes[FIELDS_LIST_CAPACITY];
        migrate_describe(changes, sizeof(changes), &code->fields, &old->fields);
        bool same_rules = old->description.fingerprint == code->description.fingerprint;
        banners_show(reloader->banners, TOPIC_NEWS, changes[0] ? TONE_WARNING : TONE_NOTE,
                     "Reloaded the %s%s%s.", same_rules ? "view" : "rules", changes[0] ? ": " : "",
                     changes);
        reloader->reloads++;
    }
}

// The view and the bots may keep copies of the state, so its layout counts too.
static bool can_keep_memory(const GameCode *old, const GameCode *code) {
    const GameDescription *before = &old->description;
    const GameDescription *after = &code->description;
    return !old->crashed && before->view_layout == after->view_layout &&
           before->view_size == after->view_size && before->bot_size == after->bot_size &&
           fields_same_layout(&old->fields, &code->fields);
}

void reloader_promote(Reloader *reloader, GameCode *code) {
    if (code == reloader->running) {
        return;
    }
    reloader->memory_generation += !can_keep_memory(reloader->running, code);
    announce(reloader, code);
    if (reloader->running->crashed && code == reloader->staged && !reloader->falling_back) {
        banners_fade(reloader->banners, TOPIC_CODE);
    }
    bool running_is_newest = !reloader->staged;
    take_out(reloader, code);
    if (reloader->running->crashed) {
        unload(&reloader->running);
    } else if (running_is_newest) {
        reloader->staged = reloader->running;
    } else {
        unload(&reloader->previous);
        reloader->previous = reloader->running;
    }
    reloader->running = code;
    reloader->falling_back = false;
    reloader->fault_reported = false;
}

GameCode *reloader_find(const Reloader *reloader, u64 fingerprint) {
    GameCode *codes[] = {reloader->staged, reloader->running, reloader->superseded,
                         reloader->previous};
    for (u32 i = 0; i < COUNT_OF(codes); i++) {
        if (codes[i] && !codes[i]->crashed && codes[i]->description.fingerprint == fingerprint) {
            return codes[i];
        }
    }
    return NULL;
}

bool reloader_staged_same_rules(const Reloader *reloader) {
    const GameCode *staged = reloader->staged;
    return staged && staged->description.fingerprint == reloader_fingerprint(reloader) &&
           fields_same_layout(&staged->fields, &reloader->running->fields);
}

const void *reloader_plain_state(const Reloader *reloader) {
    return &reloader->plain_states[reloader->running - reloader->slots];
}

void reloader_report_fault(Reloader *reloader, u32 tick, const char *postscript) {
    const GameCode *code = reloader->running;
    reloader->fault_reported = true;
    if (!reloader->staged) {
        reloader->staged = reloader->previous;
        reloader->previous = NULL;
        reloader->falling_back = true;
    }
    const char *next = reloader->falling_back ? "Playing on with the previous build."
                                              : "Playing on with the next build.";
    banners_show(reloader->banners, TOPIC_CODE, TONE_ERROR, "%s crashed at tick %u: %s. %s %s",
                 code->crashed_in, tick, code->fault.text,
                 reloader->staged ? next : "Holding for a good build.", postscript);
}

void reloader_retry(Reloader *reloader) {
    game_code_clear_fault(reloader->running);
    reloader->fault_reported = false;
    reloader->memory_generation++;
    banners_clear(reloader->banners, TOPIC_CODE);
}
