#include "engine/app/services.h"

#include "base/text.h"
#include "engine/path.h"

#include <string.h>

// The arguments and result of any service.
typedef struct ServiceCall {
    const Services *services;
    char text[PROBLEM_TEXT_CAPACITY]; // a file's name, a line, or a key's name
    Writer into;
    Bytes from;
    u32 scan_code;
    bool succeeded;
    bool is_unreadable;
} ServiceCall;

static void begin_call(ServiceCall *call, const void *context, const char *text) {
    const Services *services = context;
    ASSERT(services->calls.context == context);
    *call = (ServiceCall){.services = services};
    for (u32 i = 0; i + 1 < sizeof(call->text) && text[i]; i++) {
        call->text[i] = text[i];
    }
}

// The offset of the next byte to touch: one in each page, and the last.
static u64 next_touch(u64 at, u32 size) {
    return at + 1 == size ? size : MIN(at + (u64)ARENA_PAGE, size - 1u);
}

static void touch_for_reading(const volatile u8 *bytes, u32 size) {
    for (u64 at = 0; at < size; at = next_touch(at, size)) {
        u8 byte = bytes[at];
        (void)byte;
    }
}

static void touch_for_writing(volatile u8 *bytes, u32 size) {
    for (u64 at = 0; at < size; at = next_touch(at, size)) {
        u8 byte = bytes[at];
        bytes[at] = byte;
    }
}

static bool data_path(const ServiceCall *call, char path[PATH_CAPACITY]) {
    const char *name = call->text;
    return name[0] && name[0] != '.' && !strpbrk(name, "/\\:") &&
           path_join(path, call->services->folder.path, "%s", name);
}

static void do_read(void *context) {
    ServiceCall *call = context;
    char path[PATH_CAPACITY];
    Problem problem;
    if (data_path(call, path)) {
        call->succeeded =
            platform_read_file(call->services->folder.platform, path, &call->into, &problem);
        call->is_unreadable = !call->succeeded && problem.code != PROBLEM_MISSING;
    }
}

static i32 serve_read(void *context, const char *name, void *out, u32 capacity) {
    ServiceCall call;
    begin_call(&call, context, name);
    touch_for_writing(out, capacity);
    call.into = writer_make(out, capacity);
    platform_serve(call.services->folder.platform, do_read, &call);
    if (call.is_unreadable) {
        return FILE_UNREADABLE;
    }
    return call.succeeded ? (i32)call.into.size : -1;
}

static void do_write(void *context) {
    ServiceCall *call = context;
    char path[PATH_CAPACITY];
    char shown[64];
    call->succeeded = data_path(call, path);
    if (call->succeeded) {
        platform_save_file(call->services->folder.platform, path, call->from);
    } else {
        text_clean(shown, sizeof(shown), call->text);
        banners_show(call->services->banners, TOPIC_FILES, TONE_WARNING,
                     "Not saved. \"%s\" is no plain name.", shown);
    }
}

static u32 serve_write(void *context, const char *name, const void *data, u32 size) {
    ServiceCall call;
    begin_call(&call, context, name);
    touch_for_reading(data, size);
    call.from = (Bytes){data, size};
    platform_serve(call.services->folder.platform, do_write, &call);
    return call.succeeded;
}

static void do_print(void *context) {
    const ServiceCall *call = context;
    platform_log(call->services->folder.platform, call->text);
}

static void serve_print(void *context, const char *line) {
    ServiceCall call;
    begin_call(&call, context, line);
    platform_serve(call.services->folder.platform, do_print, &call);
}

static void do_key_name(void *context) {
    ServiceCall *call = context;
    platform_key_name(call->services->folder.platform, call->scan_code, call->text,
                      sizeof(call->text));
}

static void serve_key_name(void *context, u32 scan_code, char *out, u32 capacity) {
    ServiceCall call;
    begin_call(&call, context, "");
    call.scan_code = scan_code;
    platform_serve(call.services->folder.platform, do_key_name, &call);
    if (capacity > 0) {
        touch_for_writing((u8 *)out, MIN(capacity, (u32)strlen(call.text) + 1));
        text_copy(out, capacity, call.text);
    }
}

const GameServices *services_make(Services *services, DataFolder folder, Banners *banners) {
    *services = (Services){
        {sizeof(GameServices), services, serve_read, serve_write, serve_print, serve_key_name},
        folder,
        banners,
    };
    return &services->calls;
}
