// The netcode's column in docs/netcode.md: two whole apps on a virtual clock, playing the toy game
// with an input delay of 2, each flipping a button with a chance of 0.1 a tick.
#include "base/text.h"
#include "support/instructions.h"
#include "support/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MINUTES 10
#define SEEDS 3
#define START_SEEDS 200
#define OUTAGE_SEEDS 50
#define COUNTED_SECONDS 120

typedef struct Profile {
    const char *name;
    LinkProfile link;
    i32 drift;         // of the guest's clock
    Microseconds late; // its start
} Profile;

static const Profile PROFILES[] = {
    {"lan", LINK_LAN, 0, 0}, {"good", LINK_GOOD, 0, 0},    {"far", LINK_FAR, 0, 0},
    {"bad", LINK_BAD, 0, 0}, {"fast", LINK_FAR, 10000, 0}, {"late", LINK_FAR, 0, MILLISECONDS(100)},
};
#define FAR (&PROFILES[2])
#define BAD (&PROFILES[3])

static Arena arena;

typedef struct Pair {
    World *world;
    Machine *peers[2];
    Microseconds start_time; // negative when it never started
} Pair;

static u32 goal_of(const Machine *machine) {
    bool playing = machine->app && shell_of(machine)->activity == ACTIVITY_ONLINE;
    return playing ? timeline_of(machine)->goal : 0;
}

// Runs until both have gone past those ticks, and returns how long that took.
static Microseconds run_past(Pair *pair, u32 host_tick, u32 guest_tick) {
    for (Microseconds time = 0; time < SECONDS(10); time += MILLISECONDS(1)) {
        if (goal_of(pair->peers[0]) > host_tick && goal_of(pair->peers[1]) > guest_tick) {
            return time;
        }
        world_run(pair->world, MILLISECONDS(1));
    }
    return -1;
}

static Pair start_pair(const Profile *profile, u32 seed, const char *build) {
    arena_rewind(&arena, 0);
    Pair pair = {.world = world_create(&arena, seed)};
    pair.world->weather.link = link_shape(profile->link);
    char flags[128];
    TEXT_FORMAT(flags, "--host --headless --bot random --delay 2 --seed %u", seed);
    pair.peers[0] = world_launch(pair.world, build, flags);
    world_run(pair.world, random_below(&pair.world->random, TICK_MICROSECONDS));
    pair.peers[1] = world_add(pair.world, build);
    pair.peers[1]->drift = profile->drift;
    world_start(pair.peers[1], "--join 10.0.0.1 --headless --bot random --delay 2");
    if (profile->late) {
        while (shell_of(pair.peers[1])->activity != ACTIVITY_ONLINE) {
            world_run(pair.world, MILLISECONDS(1));
        }
        pair.peers[1]->offset -= profile->late;
    }
    pair.start_time = run_past(&pair, 0, 0);
    return pair;
}

static void print_profile(const Profile *profile) {
    f64 bytes = 0;
    f64 packets = 0;
    f64 resimulated = 0;
    f64 share = 0;
    f64 stalls = 0;
    for (u32 seed = 1; seed <= SEEDS; seed++) {
        Pair pair = start_pair(profile, seed, "toy");
        world_run(pair.world, SECONDS(60) * MINUTES);
        u32 counts[2];
        for (u32 i = 0; i < 2; i++) {
            const Match *match = match_of(pair.peers[i]);
            counts[i] = match->timeline.counts.resimulated;
            bytes += (f64)pair.peers[i]->sent_bytes;
            packets += (f64)pair.peers[i]->sent_packets;
            stalls += match->figures.stalls;
            resimulated += counts[i];
        }
        share += 100.0 * MAX(counts[0], counts[1]) / MAX(counts[0] + counts[1], 1);
    }
    f64 seconds = 2.0 * SEEDS * MINUTES * 60;
    char shown[16] = "-";
    if (resimulated > seconds) {
        TEXT_FORMAT(shown, "%.1f%%", share / SEEDS);
    }
    printf("%-8s %9.0f %10.1f %14.2f %8s %14.2f\n", profile->name, bytes / seconds,
           packets / seconds, resimulated / seconds, shown, stalls / seconds * 60);
}

static int compare_times(const void *a, const void *b) {
    Microseconds first = *(const Microseconds *)a;
    Microseconds second = *(const Microseconds *)b;
    return (first > second) - (first < second);
}

static void print_starts(const Profile *profile) {
    Microseconds times[START_SEEDS];
    u32 aborted = 0;
    for (u32 seed = 0; seed < START_SEEDS; seed++) {
        times[seed] = start_pair(profile, seed, "real").start_time;
        aborted += times[seed] < 0;
    }
    qsort(times, START_SEEDS, sizeof(times[0]), compare_times);
    Microseconds median = times[START_SEEDS / 2];
    printf("time to start, %s, with Caltrops' state: median %.2f s, worst %.2f s; %u of %u abort\n",
           profile->name, (f64)median / 1e6, (f64)times[START_SEEDS - 1] / 1e6, aborted,
           START_SEEDS);
}

static void print_outage(u32 seconds) {
    Microseconds times[OUTAGE_SEEDS];
    for (u32 seed = 0; seed < OUTAGE_SEEDS; seed++) {
        Pair pair = start_pair(FAR, seed, "toy");
        world_run(pair.world, SECONDS(5) + random_below(&pair.world->random, TICK_MICROSECONDS));
        pair.world->weather.mute = 3;
        world_run(pair.world, SECONDS(seconds));
        pair.world->weather.mute = 0;
        times[seed] = run_past(&pair, goal_of(pair.peers[0]), goal_of(pair.peers[1]));
    }
    qsort(times, OUTAGE_SEEDS, sizeof(times[0]), compare_times);
    printf("%u s outage, far: %s after %u to %u ms (%u seeds)\n", seconds,
           times[0] < 0 ? "DOES NOT ALWAYS RESUME" : "both resume", (u32)(times[0] / 1000),
           (u32)(times[OUTAGE_SEEDS - 1] / 1000), OUTAGE_SEEDS);
}

// The app's two doors less the sending and the game, and less the same for the start alone.
static void print_instructions(const char *program) {
    const char *functions = "app_update --toggle-collect=app_datagram "
                            "--toggle-collect=platform_send --toggle-collect=platform_guard";
    u64 start = instructions_in(functions, program, "0");
    u64 whole = instructions_in(functions, program, QUOTE(COUNTED_SECONDS));
    if (whole == 0) {
        printf("instructions a tick: needs valgrind\n");
        return;
    }
    printf("instructions a tick a peer, far, recording included: %u\n",
           (u32)((whole - start) / (2 * COUNTED_SECONDS * TICKS_PER_SECOND)));
}

int main(int count, char **arguments) {
    static u8 memory[MEGABYTES(96)];
    arena = arena_make(memory, sizeof(memory));
    if (count > 1) {
        world_run(start_pair(FAR, 1, "toy").world, SECONDS(strtol(arguments[1], NULL, 10)));
        return 0;
    }
    printf("profile    bytes/s  packets/s  resimulated/s    share  stalls/minute\n");
    for (u32 i = 0; i < COUNT_OF(PROFILES); i++) {
        print_profile(&PROFILES[i]);
    }
    print_starts(FAR);
    print_starts(BAD);
    print_outage(3);
    print_outage(8);
    print_instructions(arguments[0]);
    return 0;
}
