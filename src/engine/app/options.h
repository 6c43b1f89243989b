// The command line. Strings point into the arguments, and are NULL when not given.
#ifndef ENGINE_APP_OPTIONS_H
#define ENGINE_APP_OPTIONS_H

#include "api/shell.h"
#include "base/problem.h"
#include "engine/app/version.h"
#include "engine/net/address.h"

typedef enum Start {
    START_MENU,
    START_LOCAL,
    START_HOST,
    START_JOIN,
    START_WATCH,
    START_REPLAY,
    START_QUICK_MATCH,
    START_LIST_GAMES,
} Start;

typedef struct Options {
    Start start;
    const char *target; // what to join, watch or replay
    u16 port;           // to host on; zero means the setting's

    const char *mode;
    const char *level;
    bool has_seed;
    u32 seed;
    bool has_delay;
    i32 delay;
    const char *password;
    SeatKind player; // who plays the local seats
    u32 ticks;       // zero means no end
    u32 seek;
    LinkProfile link;
    NetAddress bind;

    const char *reply_file;
    const char *record;
    const char *screenshot;
    const char *report;
    const char *game;
    const char *data_folder;
    const char *asset_folder;

    bool headless;
    bool sync_test;
    bool self_test;
    bool vsync; // in full screen too
    bool help;
    bool version;
} Options;

// `arguments` leaves out the program's name. After a mistake (PROBLEM_USAGE) the other flags are
// still read, so that --report and --headless hold for the refusal too.
bool options_parse(Options *options, u32 count, const char *const *arguments, Problem *problem);

void options_write_help(Writer *out);

#endif
