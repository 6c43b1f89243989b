#include "builder/tree.h"

#include "base/hash.h"
#include "builder/files.h"

#include <stdlib.h>
#include <string.h>

static int compare_path(const void *path, const void *source) {
    return strcmp(path, ((const Source *)source)->path);
}

Source *tree_find(const Tree *tree, const char *path) {
    return bsearch(path, tree->sources, tree->count, sizeof(Source), compare_path);
}

// Looks where the compiler does: beside the file, then along the include path.
static void add_include(const Tree *tree, Source *source, const char *name) {
    int folder_length = (int)(file_name(source->path) - source->path);
    const char *folders[] = {format("%.*s", folder_length, source->path), "src/", "tests/",
                             (GENERATED_FOLDER "/")};
    for (u32 i = 0; i < COUNT_OF(folders); i++) {
        const Source *header = tree_find(tree, format("%s%s", folders[i], name));
        if (header) {
            words_add(&source->includes, header->path);
            return;
        }
    }
    words_add(&source->system_headers, name);
}

static bool skip_word(const char **at, const char *word) {
    *at += strspn(*at, " \t");
    bool found = starts_with(*at, word);
    *at += found ? strlen(word) : 0;
    return found;
}

// It takes no notice of #if, so it finds too many at worst, and the same ones on every system.
static void find_includes(const Tree *tree, Source *source, const char *text) {
    for (const char *at = strchr(text, '#'); at; at = strchr(at, '#')) {
        at++;
        if (skip_word(&at, "include") && (skip_word(&at, "\"") || skip_word(&at, "<"))) {
            add_include(tree, source, format("%.*s", (int)strcspn(at, "\">\n"), at));
        }
    }
}

static Words list_sources(void) {
    Listing listing = {0};
    files_list(&listing, "src");
    files_list(&listing, "assets/icon");
    Listing tests = {0};
    files_list(&tests, "tests");
    for (u32 i = 0; i < tests.paths.count; i++) {
        const char *path = tests.paths.items[i];
        if (ends_with(path, ".c") || ends_with(path, ".h") || ends_with(path, ".sh")) {
            words_add(&listing.paths, path);
        }
    }
    words_add(&listing.paths, FINGERPRINT_HEADER);
    words_sort(listing.paths);
    return listing.paths;
}

Tree tree_load(void) {
    Words paths = list_sources();
    Tree tree = {ARENA_ARRAY(driver_arena(), Source, paths.count), paths.count};
    for (u32 i = 0; i < tree.count; i++) {
        tree.sources[i].path = paths.items[i];
    }
    for (Source *source = tree.sources; source < tree.sources + tree.count; source++) {
        if (!starts_with(source->path, GENERATED_FOLDER)) {
            Span text = file_read(source->path);
            u64 path_hash = hash_bytes(0, source->path, strlen(source->path));
            source->hash = hash_bytes(path_hash, text.text, text.length);
            find_includes(&tree, source, text.text);
        }
    }
    return tree;
}

Words tree_select(const Tree *tree, const char *starts, const char *ending) {
    Words beginnings = {0};
    words_split(&beginnings, starts);
    Words paths = {0};
    for (u32 b = 0; b < beginnings.count; b++) {
        for (u32 i = 0; i < tree->count; i++) {
            const char *path = tree->sources[i].path;
            if (starts_with(path, beginnings.items[b]) && ends_with(path, ending)) {
                words_add(&paths, path);
            }
        }
    }
    return paths;
}

void tree_reach(const Tree *tree, Words *paths, const char *path) {
    u32 next = paths->count;
    if (!words_contain(*paths, path)) {
        words_add(paths, path);
    }
    for (; next < paths->count; next++) {
        Words includes = tree_find(tree, paths->items[next])->includes;
        for (u32 i = 0; i < includes.count; i++) {
            if (!words_contain(*paths, includes.items[i])) {
                words_add(paths, includes.items[i]);
            }
        }
    }
}

u64 tree_hash(const Tree *tree, Words paths) {
    u64 hash = 0;
    for (u32 i = 0; i < paths.count; i++) {
        hash = hash_bytes(hash, &tree_find(tree, paths.items[i])->hash, sizeof(u64));
    }
    return hash;
}

u64 tree_hash_reach(const Tree *tree, const char *path) {
    Words paths = {0};
    tree_reach(tree, &paths, path);
    return tree_hash(tree, paths);
}
