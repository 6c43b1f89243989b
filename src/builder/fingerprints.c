#include "builder/fingerprints.h"

#include "builder/files.h"
#include "builder/layers.h"

#include <string.h>

// The simulation, all that it includes, and the .c files of those headers.
static Words rules_sources(const Tree *tree) {
    Words simulation = layers_select(tree, "src/game/sim/", ".c");
    words_add_all(&simulation, layers_select(tree, "src/game/sim/", ".h"));
    Words paths = {0};
    for (u32 i = 0; i < simulation.count; i++) {
        tree_reach(tree, &paths, simulation.items[i]);
    }
    for (u32 i = 0; i < paths.count; i++) {
        const char *body = format("%.*sc", (int)strlen(paths.items[i]) - 1, paths.items[i]);
        if (tree_find(tree, body)) {
            tree_reach(tree, &paths, body);
        }
    }
    words_sort(paths);
    return paths;
}

// All that may declare the memory of the view, the menus or a bot.
static Words layout_sources(const Tree *tree) {
    Words paths = layers_select(tree, "src/game/view/ src/kit/", ".h");
    words_add_all(&paths, layers_select(tree, "src/game/bots/", ""));
    return paths;
}

void fingerprints_write(Tree *tree, const char *path) {
    u64 rules = tree_hash(tree, rules_sources(tree));
    u64 view = tree_hash(tree, layout_sources(tree));
    file_write(path, format("// Written by the build.\n"
                            "#define GAME_RULES_FINGERPRINT 0x%016llxull\n"
                            "#define GAME_VIEW_LAYOUT 0x%016llxull\n",
                            (unsigned long long)rules, (unsigned long long)view));
    tree_find(tree, FINGERPRINT_HEADER)->hash = rules ^ view;
}
