// Where things are. None of it depends on the working folder, except paths given by flags.
#ifndef WIN32_FOLDERS_H
#define WIN32_FOLDERS_H

#include "engine/app/options.h"
#include "engine/platform.h"

typedef struct Folders {
    char exe[PATH_CAPACITY];
    char game[PATH_CAPACITY];   // game.dll itself
    char assets[PATH_CAPACITY]; // beside the exe when there is none, so that refusals say so
    char data[PATH_CAPACITY];
    char temporary[PATH_CAPACITY];
} Folders;

// The data folder is the engine's own until the game has been asked for its name.
bool folders_find(Folders *folders, const Options *options, Problem *problem);
bool folders_name_data(Folders *folders, const Options *options, const char *name,
                       Problem *problem);

#endif
