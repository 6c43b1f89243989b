#include "engine/banners.h"

#include "base/text.h"

#include <string.h>

#define NOTE_TIME SECONDS(3)
#define WARNING_TIME SECONDS(10)

void banners_show(Banners *banners, Topic topic, Tone tone, const char *pattern, ...) {
    Banner *banner = &banners->topics[topic];
    char text[sizeof(banner->text)];
    va_list arguments;
    va_start(arguments, pattern);
    text_format_list(text, sizeof(text), pattern, arguments);
    va_end(arguments);
    if (tone == TONE_NOTE || strcmp(text, banner->text) != 0) {
        platform_log(banners->platform, text);
        if (banners->print) {
            platform_print(banners->platform, text);
        }
    }
    TEXT_COPY(banner->text, text);
    banner->tone = tone;
    banner->since = banners->now;
}

void banners_clear(Banners *banners, Topic topic) {
    banners->topics[topic].text[0] = 0;
}

void banners_fade(Banners *banners, Topic topic) {
    Banner *banner = &banners->topics[topic];
    if (banner->tone > TONE_WARNING) {
        banner->tone = TONE_WARNING;
        banner->since = banners->now;
    }
}

void banners_expire(Banners *banners, Microseconds now) {
    banners->now = now;
    for (u32 topic = 0; topic < TOPIC_COUNT; topic++) {
        Banner *banner = &banners->topics[topic];
        Microseconds time = banner->tone == TONE_NOTE ? NOTE_TIME : WARNING_TIME;
        if (banner->tone <= TONE_WARNING && banners->now - banner->since > time) {
            banner->text[0] = 0;
        }
    }
}
