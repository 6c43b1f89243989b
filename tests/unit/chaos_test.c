// Three people do anything at all, in any order: keys, requests, rebuilds, edits, outages, quits.
// Nothing may assert, two sound games must agree and move on, and every recording must replay.
// SEEDS=N in the environment runs more, and FIRST_SEED=N starts there.
#include "base/text.h"
#include "support/environment.h"
#include "support/match_rig.h"
#include "support/pair.h"

#include <string.h>

#define PEOPLE 3
#define ACTS 250
#define LEVEL "assets/levels/walk/a.txt"

typedef struct Chaos {
    World *world;
    u32 random;
    u32 build_choice;  // how many of BUILDS are in use
    bool stays_online; // so that the rare moments of a long match come up too
    bool flips_bits;
    const char *latest; // the last good build that anyone made
} Chaos;

// With the first five the rules stay the same, and with the first nine the layout does.
static const char *const BUILDS[] = {"toy",    "repainted", "blinds",  "stillborn", "half a DLL",
                                     "faster", "fastest",   "trapped", "dazzled",   "grown"};

static u32 below(Chaos *chaos, u32 limit) {
    return random_below(&chaos->random, limit);
}

#define ONE_OF(chaos, array) (array)[below(chaos, COUNT_OF(array))]

static void start(Chaos *chaos, Machine *machine) {
    static const char *const online[PEOPLE] = {"--host", "--join 10.0.0.1", "--watch 10.0.0.1"};
    static const char *const offline[] = {"", "--local", "--local --link bad", "--local --delay 9"};
    static const char *const extras[] = {"", "", "--bot random", "--bot random --sync-test",
                                         "--ticks 400"};
    bool connects = chaos->stays_online || below(chaos, 2);
    const char *how = connects ? online[machine->address.bytes[3] - 1] : ONE_OF(chaos, offline);
    char flags[128];
    TEXT_FORMAT(flags, "%s %s", how, ONE_OF(chaos, extras));
    machine_put_text(machine, "game.dll", chaos->latest);
    machine_put_text(machine, LEVEL, "500");
    world_start(machine, flags);
}

static void press(Chaos *chaos, Machine *machine) {
    static const u32 keys[] = {
        KEY_F2, KEY_F3, KEY_F5, KEY_F7,   KEY_F8,    KEY_F8,        KEY_BACKSPACE, KEY_BACKSPACE,
        KEY_1,  KEY_2,  KEY_UP, KEY_LEFT, KEY_RIGHT, KEY_HOME,      KEY_END,       KEY_ENTER,
        KEY_F9, KEY_F6, KEY_F8, KEY_DOWN, KEY_COMMA, KEY_FULL_STOP, KEY_ESCAPE,    KEY_LEFT_BRACKET,
    };
    const Settings *settings = settings_of(machine);
    u32 key = below(chaos, 3) ? ONE_OF(chaos, keys) : settings->keys[0][below(chaos, BUTTON_COUNT)];
    world_key(machine, key, true);
    world_run(chaos->world, MILLISECONDS(below(chaos, 2) * below(chaos, 300)));
    if (key != KEY_BACKSPACE || below(chaos, 2)) {
        world_key(machine, key, false);
    }
}

static void request(Chaos *chaos, Machine *machine) {
    static const RequestKind kinds[] = {
        REQUEST_READY,       REQUEST_READY,        REQUEST_READY,         REQUEST_READY,
        REQUEST_LOBBY,       REQUEST_CHOOSE_LEVEL, REQUEST_REFRESH_LISTS, REQUEST_OPEN_REPLAY,
        REQUEST_OPEN_REPLAY, REQUEST_PLAY_LOCAL,   REQUEST_LEAVE,         REQUEST_HOST,
        REQUEST_JOIN,        REQUEST_WATCH,
    };
    Request wanted = {.text = "10.0.0.1"};
    wanted.kind = kinds[below(chaos, chaos->stays_online ? 7 : COUNT_OF(kinds))];
    wanted.index = below(chaos, 4);
    wanted.seats[1] = SEAT_BOT_RANDOM;
    wanted.link = below(chaos, LINK_PROFILE_COUNT);
    wanted.delay = below(chaos, DELAY_MOST + 2);
    world_request(machine, wanted);
}

static void rebuild(Chaos *chaos, Machine *machine) {
    const char *build = BUILDS[below(chaos, chaos->build_choice)];
    machine_put_text(machine, "game.dll", build);
    for (u32 i = 0; i < PEOPLE && below(chaos, 5); i++) {
        world_run(chaos->world, MILLISECONDS(below(chaos, 100)));
        machine_put_text(chaos->world->machines[i], "game.dll", build);
    }
    bool is_good = build[0] == 'f' || strcmp(build, "toy") == 0 || strcmp(build, "grown") == 0;
    chaos->latest = is_good ? build : chaos->latest;
}

static void flip_bit(const Timeline *timeline) {
    ((ToyState *)(void *)timeline->state)->x[0] ^= 1;
}

static void act(Chaos *chaos) {
    static const char *const levels[] = {"3", "40", "900", "no number", ""};
    World *world = chaos->world;
    Machine *machine = world->machines[below(chaos, PEOPLE)];
    u32 roll = below(chaos, 100);
    if (!machine->app) {
        start(chaos, machine);
    } else if (app_status(machine->app).is_ending) {
        world_run(world, MILLISECONDS(100));
    } else if (roll < 1 || (chaos->stays_online && shell_of(machine)->activity == ACTIVITY_TITLE)) {
        world_input(machine, (InputEvent){.kind = INPUT_CLOSE});
    } else if (roll < 40) {
        press(chaos, machine);
    } else if (roll < 72) {
        request(chaos, machine);
    } else if (roll < 82) {
        rebuild(chaos, machine);
    } else if (roll < 84 && chaos->flips_bits && shell_of(machine)->activity == ACTIVITY_ONLINE) {
        flip_bit(timeline_of(machine));
    } else if (roll < 89) {
        machine_put_text(machine, LEVEL, ONE_OF(chaos, levels));
    } else if (roll < 97) {
        world->weather.mute = world->weather.mute ? 0 : below(chaos, 2) << below(chaos, PEOPLE);
    } else {
        world_run(world, MILLISECONDS(below(chaos, 6000)));
    }
    world_run(world, MILLISECONDS(below(chaos, 2) * below(chaos, 250)));
    if (machine->app && !chaos->flips_bits) {
        u32 activity = shell_of(machine)->activity;
        CHECK((activity != ACTIVITY_ONLINE && activity != ACTIVITY_WATCHING) ||
              match_of(machine)->figures.desyncs == 0);
    }
}

static bool is_playing(const Machine *machine) {
    return machine->app && shell_of(machine)->activity == ACTIVITY_ONLINE &&
           !app_status(machine->app).is_ending;
}

// Whatever went before, a good build on a clear line gets a match going again.
static void check_recovery(Chaos *chaos) {
    World *world = chaos->world;
    world->weather.mute = 0;
    for (u32 i = 0; i < PEOPLE; i++) {
        machine_put_text(world->machines[i], "game.dll", chaos->latest);
    }
    world_run(world, SECONDS(4));
    Machine *host = world->machines[0];
    if (is_playing(host) && !shell_of(host)->outage_seconds_left) {
        u32 before = timeline_confirmed(timeline_of(host));
        world_run(world, SECONDS(1));
        CHECK(!is_playing(host) || timeline_confirmed(timeline_of(host)) > before + 20);
        CHECK(!is_playing(host) || !banner_of(host, TOPIC_RULES)[0]);
    }
}

static void check_recordings(const Chaos *chaos, Machine *machine, ReplayPlayer *player) {
    for (u32 i = 0; i < machine->file_count; i++) {
        const MemoryFile *file = &machine->files[i];
        if (!strstr(file->path, REPLAY_EXTENSION)) {
            continue;
        }
        machine_put(player->match->folder.platform, "match.retcon",
                    (Bytes){file->data, file->size});
        Problem problem = {0};
        if (replay_player_open(player, "match.retcon", 0, &problem)) {
            const Divergence *divergence = &player->playback.divergence;
            CHECK_EQUAL(player->playback.file.ending, REPLAY_WHOLE);
            // A state that has been through the grown build keeps its rules version.
            CHECK(!divergence->found || divergence->other_rules || chaos->flips_bits ||
                  chaos->build_choice == COUNT_OF(BUILDS));
        } else {
            CHECK_CONTAINS(problem.text, "rules version 2");
        }
    }
}

static void run(u32 seed) {
    static const u32 choices[] = {5, 9, COUNT_OF(BUILDS)};
    Chaos chaos = {world_create(check_arena(), seed),
                   random_mix(seed),
                   choices[seed % 3],
                   seed % 2 == 0,
                   seed % 8 == 2,
                   "toy"};
    World *world = chaos.world;
    world->weather.link = link_shape((LinkProfile)(LINK_LAN + below(&chaos, 4)));
    for (u32 i = 0; i < PEOPLE; i++) {
        start(&chaos, world_add(world, "toy"));
    }
    for (u32 i = 0; i < ACTS; i++) {
        check_context("seed %u, act %u", seed, i);
        act(&chaos);
    }
    check_recovery(&chaos);
    for (u32 i = 0; i < PEOPLE; i++) {
        world_quit(world->machines[i]);
        CHECK(!strstr(world->machines[i]->log, "cannot use"));
        CHECK(!chaos.stays_online || i == 2 || !strstr(world->machines[i]->log, "game.dll lacks"));
    }
    ReplayPlayer *player = &match_rig_create(world_add(world, "toy"))->player;
    for (u32 i = 0; i < PEOPLE; i++) {
        check_recordings(&chaos, world->machines[i], player);
    }
}

static void no_order_of_acts_breaks_the_engine(void) {
    u32 first = environment_number("FIRST_SEED", 0);
    u32 end = first + environment_number("SEEDS", 12);
    for (u32 seed = first; seed < end; seed++) {
        run(seed);
        arena_rewind(check_arena(), 0);
    }
}

int main(void) {
    RUN(no_order_of_acts_breaks_the_engine);
    return check_finish();
}
