#include "engine/app/launch.h"

#include "base/text.h"
#include "engine/match/rules.h"
#include "engine/path.h"

#include <string.h>

static bool find_mode(const Options *options, const GameCode *code, u32 *mode, Problem *problem) {
    i32 found = options->mode ? game_code_find_mode(code, options->mode) : 0;
    if (found >= 0) {
        *mode = (u32)found;
        return true;
    }
    char shown[64];
    text_clean(shown, sizeof(shown), options->mode);
    problem_set(problem, PROBLEM_USAGE, "--mode takes");
    for (u32 i = 0; i < code->description.mode_count; i++) {
        const char *separator = i + 1 < code->description.mode_count ? "," : " or";
        TEXT_APPEND(problem->text, "%s %s", i ? separator : "", code->description.mode_names[i]);
    }
    return problem_set(problem, PROBLEM_USAGE, "%s, not \"%s\".", problem->text, shown);
}

// A file that is not where --level says is looked for in the list. With no --mode, it then decides
// the mode.
static bool find_level(Launch *launch, const Flow *flow, u32 *mode, Problem *problem) {
    const char *name = flow->setup.options->level;
    const Levels *levels = flow->setup.levels;
    bool is_path = name && (strpbrk(name, "/\\:") || platform_file_stamp(levels->platform, name));
    launch->level = levels_default(levels, *mode);
    if (!name || is_path) {
        TEXT_COPY(launch->level_path, name ? name : "");
        return true;
    }
    i32 found = levels_find(levels, name, *mode);
    if (found < 0) {
        char folder[PATH_CAPACITY];
        path_join(folder, levels->data_folder, "levels");
        return problem_set(problem, PROBLEM_MISSING,
                           "Cannot read %s: there is no such file here, in %s or among the game's "
                           "levels.",
                           name, folder);
    }
    const LevelItem *item = &levels->items[found];
    const GameDescription *game = &match_code(flow->setup.match)->description;
    bool plays = item->plays_as < game->mode_count;
    levels_path(levels, (u32)found, launch->level_path);
    if (!flow->setup.options->mode) {
        *mode = plays ? item->plays_as : item->entry.mode;
    } else if (plays && item->plays_as != *mode) {
        return problem_set(problem, PROBLEM_INVALID, "%s is a level for --mode %s, not %s.",
                           launch->level_path, game->mode_names[item->plays_as],
                           game->mode_names[*mode]);
    }
    launch->level = item->entry.mode == *mode ? (u32)found : levels_default(levels, *mode);
    return true;
}

// Of a rule that is given twice, the last value counts.
static bool read_rules(const Options *options, const GameCode *code, u32 modes, RuleValues *rules,
                       Problem *problem) {
    for (u32 i = 0; i < options->rule_count; i++) {
        RuleValue value;
        if (!rules_parse(code, modes, options->rules[i], &value, problem)) {
            return false;
        }
        rule_values_set(rules, &value);
    }
    return true;
}

static bool check_players(const Options *options, const GameCode *code, u32 mode,
                          Problem *problem) {
    SeatRange seats = code->description.seats[mode];
    if (!options->players || (options->players >= seats.least && options->players <= seats.most)) {
        return true;
    }
    char range[32];
    TEXT_FORMAT(range, seats.least == seats.most ? "%u" : "%u to %u", seats.least, seats.most);
    return problem_set(problem, PROBLEM_USAGE, "--players takes %s for %s, not %u.", range,
                       code->description.mode_names[mode], options->players);
}

static bool read_settings(const Launch *launch, Flow *flow, u32 mode, MatchSettings *settings,
                          Problem *problem) {
    const Options *options = flow->setup.options;
    *settings = (MatchSettings){
        .seed = seeds_next(&flow->seeds), .seat_count = options->players, .rules = launch->rules};
    if (!options->level) {
        const Levels *levels = flow->setup.levels;
        return levels_read(levels, levels_default(levels, mode), settings, problem);
    }
    TEXT_COPY(settings->mode, match_code(flow->setup.match)->description.mode_names[mode]);
    TEXT_COPY(settings->path, launch->level_path);
    levels_read_others(flow->setup.levels, settings);
    return match_settings_read_level(settings, flow->setup.platform, problem);
}

static void print_presets(const Presets *presets, Platform *platform) {
    for (u32 i = 0; i < presets->count; i++) {
        const PresetEntry *preset = &presets->items[i].entry;
        char line[512];
        TEXT_FORMAT(line, "%s  %-24s %s", i ? "" : "Presets:\n", preset->name,
                    preset->problem[0] ? preset->problem : preset->about);
        platform_print(platform, line);
    }
}

// With no --mode or --level, those of every mode.
static bool list_rules(const Launch *launch, Flow *flow, u32 chosen, Problem *problem) {
    const Options *options = flow->setup.options;
    GameCode *code = match_code(flow->setup.match);
    for (u32 mode = 0; mode < code->description.mode_count; mode++) {
        MatchSettings settings;
        StateBuffer state;
        if (mode != chosen && (options->mode || options->level)) {
            continue;
        }
        if (!read_settings(launch, flow, mode, &settings, problem)) {
            return false;
        }
        settings.seat_count = 0;
        if (!match_settings_init(&settings, code, &state, problem)) {
            return false;
        }
        rules_print(code, mode, &state);
    }
    print_presets(&launch->presets, flow->setup.platform);
    flow_end(flow);
    return true;
}

static bool start_replay(Flow *flow, Problem *problem) {
    const Options *options = flow->setup.options;
    const ReplayFile *file = &flow->replay.playback.file;
    if (!flow_start_replay(flow, options->target, problem)) {
        return false;
    }
    replay_player_seek(&flow->replay, options->seek);
    if (match_is_faulted(flow->setup.match)) {
        return true; // the crash is reported instead
    }
    if (options->seek > file->end) {
        return problem_set(problem, PROBLEM_INVALID, "--seek %u is past the end of %s, at tick %u.",
                           options->seek, options->target, file->end);
    }
    if (options->ticks && (options->ticks < file->first || options->ticks > file->end)) {
        banners_show(flow->setup.banners, TOPIC_NEWS, TONE_WARNING,
                     "%s has ticks %u to %u, so it cannot end at tick %u.", options->target,
                     file->first, file->end, options->ticks);
    }
    return true;
}

static bool start_local(Flow *flow, const MatchSettings *settings, Problem *problem) {
    const Options *options = flow->setup.options;
    LocalSeating seating = {.link = options->link,
                            .delay = options->has_delay ? options->delay : DELAY_AUTO};
    for (u32 seat = 0; seat < GAME_MAX_SEATS; seat++) {
        seating.sources[seat].kind = options->player;
    }
    return flow_play_local(flow, settings, &seating, problem);
}

// --rule outranks --preset, whichever comes first.
static bool read_all_rules(Launch *launch, const Flow *flow, u32 modes, Problem *problem) {
    const Options *options = flow->setup.options;
    PresetSource source = {match_code(flow->setup.match), flow->setup.levels->data_folder};
    presets_refresh(&launch->presets, source);
    bool is_good = (!options->preset || presets_use(&launch->presets, source, options->preset,
                                                    modes, &launch->rules, problem)) &&
                   read_rules(options, source.code, modes, &launch->rules, problem);
    presets_mark_current(&launch->presets, source.code, &launch->rules);
    return is_good;
}

bool launch_from_flags(Launch *launch, Flow *flow, Problem *problem) {
    const Options *options = flow->setup.options;
    const GameCode *code = match_code(flow->setup.match);
    Start start = options->start;
    bool makes_match = start == START_LOCAL || start == START_HOST || start == START_QUICK_MATCH;
    u32 mode = 0;
    MatchSettings settings;
    if (!find_mode(options, code, &mode, problem) || !find_level(launch, flow, &mode, problem) ||
        !read_all_rules(launch, flow, makes_match || options->mode ? 1u << mode : UINT32_MAX,
                        problem) ||
        (makes_match && !check_players(options, code, mode, problem)) ||
        !read_settings(launch, flow, mode, &settings, problem)) {
        return false;
    }
    switch (start) {
    case START_MENU:
    case START_LIST_GAMES:
        flow_leave(flow);
        return true;
    case START_LIST_RULES:
        return list_rules(launch, flow, mode, problem);
    case START_LOCAL:
        return start_local(flow, &settings, problem);
    case START_REPLAY:
        return start_replay(flow, problem);
    default:
        return flow_go_online(flow,
                              &(OnlineStart){.settings = makes_match ? &settings : NULL,
                                             .target = options->target,
                                             .password = options->password ? options->password : "",
                                             .watches = start == START_WATCH,
                                             .by_flags = true,
                                             .is_quick = start == START_QUICK_MATCH},
                              problem);
    }
}
