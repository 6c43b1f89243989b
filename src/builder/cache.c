#include "builder/cache.h"

#include "builder/files.h"
#include "builder/system.h"

#include <stdlib.h>
#include <time.h>

#define LIFETIME_SECONDS ((i64)7 * 24 * 3600)

static const char *folder(void) {
    const char *path = getenv("RETCON_OBJECTS");
    return path ? path : "";
}

static const char *cached_path(const Step *step) {
    return format("%s/%016llx", folder(), (unsigned long long)step->key);
}

bool cache_is_on(void) {
    return folder()[0] != 0;
}

bool cache_fetch(const Step *step) {
    if (!cache_is_on() || !file_copy(cached_path(step), step->name)) {
        return false;
    }
    steps_mark_done(step);
    return true;
}

void cache_store(Jobs compiles) {
    files_prune(folder(), "", (i64)time(NULL) - LIFETIME_SECONDS);
    for (const Job *job = compiles.first; job; job = job->next) {
        const Step *step = job->subject;
        if (steps_is_done(step)) {
            file_copy(step->name, cached_path(step));
        }
    }
}
