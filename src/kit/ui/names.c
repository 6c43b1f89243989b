#include "kit/ui/names.h"

#include "base/span.h"
#include "base/text.h"

#include <string.h>

#define LATIN_1_END 0x100
#define SPELT_CAPACITY 256

// Runs of characters, from `first` on: one letter for each.
static const struct {
    u32 first;
    const char *letters;
} accented[] = {
    {0x100, "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiYyJjKkkLlLlLlL"
            "lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs"},
    {0x1a0, "Oo"},
    {0x1af, "Uu"},
    {0x218, "SsTt"},
    {0x386, "A.EII.O.YOi"},
    {0x3aa, "IYaeiiy"},
    {0x3ca, "iyoyo"},
    {0x400, "EEDGESIIJLNCKIUD"},
    {0x450, "eedgesiijlnckiud"},
    {0x1ea0, "AaAaAaAaAaAaAaAaAaAaAaAaEeEeEeEeEeEeEeEeIiIiO"
             "oOoOoOoOoOoOoOoOoOoOoOoUuUuUuUuUuUuUuYyYyYyYy"},
    {0x2018, "''"},
};

// One word for each letter. The small letters follow the capitals at CASE_STEP, and "-" is silent.
#define CASE_STEP 32
static const struct {
    u32 first;
    const char *words;
} alphabets[] = {
    {0x391, "a v g d e z i th i k l m n x o p r s s t y f ch ps o"},
    {0x410, "a b v g d e zh z i y k l m n o p r s t u f kh ts ch sh shch - y - e yu ya"},
};

// A character that has no spelling is left out.
static void spell_foreign(char spelt[SPELT_CAPACITY], u32 character) {
    for (u32 i = 0; i < COUNT_OF(accented); i++) {
        u32 index = character - accented[i].first;
        if (index < strlen(accented[i].letters)) {
            text_append(spelt, SPELT_CAPACITY, "%c", accented[i].letters[index]);
        }
    }
    for (u32 i = 0; i < COUNT_OF(alphabets); i++) {
        u32 index = character - alphabets[i].first;
        Span words = span_of(alphabets[i].words);
        Span word = {0};
        for (u32 taken = 0; index < 2 * CASE_STEP && taken <= index % CASE_STEP; taken++) {
            word = span_take(&words, ' ');
        }
        if (word.length > 0 && word.text[0] != '-') {
            int first = word.text[0] + (index < CASE_STEP ? 'A' - 'a' : 0);
            text_append(spelt, SPELT_CAPACITY, "%c%.*s", first, (int)word.length - 1,
                        word.text + 1);
        }
    }
}

void names_spell(char *out, size_t capacity, const char *text) {
    char spelt[SPELT_CAPACITY] = "";
    for (u32 character = text_next(&text); character; character = text_next(&text)) {
        if (character < LATIN_1_END) {
            char bytes[4];
            int length = (int)text_encode(bytes, character);
            TEXT_APPEND(spelt, "%.*s", length, bytes);
        } else {
            spell_foreign(spelt, character);
        }
    }
    text_clean(out, capacity, spelt);
}

ShownName names_show(const char *name, u32 seat) {
    ShownName shown;
    names_spell(shown.text, sizeof(shown.text), name);
    if (!shown.text[0]) {
        TEXT_FORMAT(shown.text, "Player %u", seat + 1);
    }
    return shown;
}
