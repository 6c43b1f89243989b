// Whatever the list of required assets holds, it passes or the message names a file.
#include "engine/assets/assets.h"
#include "support/world.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

int LLVMFuzzerTestOneInput(const u8 *data, size_t size) {
    static u8 memory[MEGABYTES(16)];
    static u8 buffer[KILOBYTES(64)];
    static Arena arena;
    static Assets assets = {.folder = "assets"};
    if (!arena.base) {
        arena = arena_make(memory, sizeof(memory));
        assets.platform = world_add(world_create(&arena, 1), "toy");
        assets.buffer = writer_make(buffer, sizeof(buffer));
    }
    machine_put(assets.platform, "assets/required.txt", (Bytes){data, (u32)size});
    Problem problem = {0};
    ASSERT(assets_check_required(&assets, &(GameDescription){.needs_assets = 1},
                                 size % 2 ? "sprites" : "", &problem) ||
           strstr(problem.text, "assets/"));
    return 0;
}
