#include "support/match_rig.h"

MatchRig *match_rig_create(Machine *machine) {
    Arena *arena = machine->world->arena;
    MatchRig *rig = ARENA_NEW(arena, MatchRig);
    DataFolder folder = {machine, "data"};
    Problem problem;
    rig->banners.platform = machine;
    ASSERT(reloader_open(&rig->reloader, machine, &rig->banners, "game.dll", &problem));
    match_create(
        &rig->match, arena,
        &(MatchOptions){.folder = folder, .banners = &rig->banners, .reloader = &rig->reloader});
    keyframes_create(&rig->keyframes, arena);
    replay_player_create(&rig->player, arena, &rig->match, &rig->keyframes, true);
    library_create(&rig->library, folder,
                   writer_make(arena_reserve(arena, MEGABYTES(1)), MEGABYTES(1)));
    return rig;
}
