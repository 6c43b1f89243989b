#include "base/arena.h"

#include <string.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_POISONS
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define ARENA_POISONS
#endif

#ifdef ARENA_POISONS
#include <sanitizer/asan_interface.h>
#define POISON(memory, size) ASAN_POISON_MEMORY_REGION(memory, size)
#define UNPOISON(memory, size) ASAN_UNPOISON_MEMORY_REGION(memory, size)
#else
#define POISON(memory, size) ((void)0)
#define UNPOISON(memory, size) ((void)0)
#endif

Arena arena_make(void *memory, size_t capacity) {
    POISON(memory, capacity);
    return (Arena){.base = memory, .capacity = capacity};
}

static u8 *reserve(Arena *arena, size_t size) {
    size_t misalignment = ((uintptr_t)arena->base + arena->used) % ARENA_ALIGNMENT;
    size_t start = arena->used + (misalignment ? ARENA_ALIGNMENT - misalignment : 0);
    ASSERT(start <= arena->capacity && size <= arena->capacity - start);
    arena->used = start + size;
    arena->peak = MAX(arena->peak, arena->used);
    return arena->base + start;
}

void *arena_reserve(Arena *arena, size_t size) {
    u8 *memory = reserve(arena, size);
    UNPOISON(memory, size);
    return memory;
}

void *arena_push(Arena *arena, size_t size) {
    return memset(arena_reserve(arena, size), 0, size);
}

Region arena_region(Arena *arena, size_t size, const char *name) {
    const size_t page = (size_t)ARENA_PAGE;
    const size_t margin = (size_t)REGION_MARGIN;
    size_t whole = (size + page - 1) / page * page;
    size_t skipped = (page - ((uintptr_t)arena->base + arena->used) % page) % page;
    ASSERT(skipped <= arena->capacity - arena->used);
    arena->used += skipped;
    u8 *base = reserve(arena, margin + whole + margin) + margin;
    UNPOISON(base, whole);
    return (Region){base, whole, name};
}

Arena arena_split(Arena *parent, size_t capacity) {
    return arena_make(reserve(parent, capacity), capacity);
}

void arena_rewind(Arena *arena, size_t used) {
    ASSERT(used <= arena->used);
    POISON(arena->base + used, arena->used - used);
    arena->used = used;
}
