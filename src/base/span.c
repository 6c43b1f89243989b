#include "base/span.h"

#include "base/text.h"

#include <string.h>

typedef enum Encoding {
    ENCODING_UTF8,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG,
} Encoding;

Span span_of(const char *text) {
    return (Span){text, (u32)strlen(text)};
}

// Without a BOM, the zero half of a first ASCII character gives UTF-16 away.
static Encoding guess_encoding(Bytes file) {
    Reader reader = reader_make(file);
    u16 first = read_u16(&reader);
    if (reader.failed) {
        return ENCODING_UTF8;
    }
    if (first == 0xfeff || first < 0x100) {
        return ENCODING_UTF16_LITTLE;
    }
    return first == 0xfffe || (first & 0xff) == 0 ? ENCODING_UTF16_BIG : ENCODING_UTF8;
}

static u32 next_utf16(Reader *reader, u16 (*read_unit)(Reader *)) {
    u32 unit = read_unit(reader);
    if (unit < 0xd800 || unit > 0xdfff) {
        return unit;
    }
    Reader ahead = *reader;
    u32 second = read_unit(&ahead);
    if (unit > 0xdbff || second < 0xdc00 || second > 0xdfff) {
        return TEXT_REPLACEMENT;
    }
    *reader = ahead;
    return 0x10000 + ((unit - 0xd800) << 10) + (second - 0xdc00);
}

// A byte that is not UTF-8 is taken as Latin-1, which is near to Notepad's "ANSI".
static u32 next_utf8(Reader *reader) {
    char window[5] = {0};
    memcpy(window, reader->data + reader->at, MIN(reader_left(reader), 4u));
    const char *end = window;
    u32 character = text_next(&end);
    if (end - window <= 1) {
        return read_u8(reader);
    }
    reader->at += (u32)(end - window);
    return character;
}

bool span_decode(Span *result, Bytes file, char *out, u32 capacity) {
    Encoding encoding = guess_encoding(file);
    Reader reader = reader_make(file);
    Writer writer = writer_make(out, capacity);
    u32 previous = 0;
    while (reader_left(&reader) > 0 && !writer.failed) {
        u32 character =
            encoding == ENCODING_UTF8
                ? next_utf8(&reader)
                : next_utf16(&reader, encoding == ENCODING_UTF16_BIG ? read_u16_big : read_u16);
        if (character == 0) {
            return false;
        }
        if (character != 0xfeff && !(character == '\n' && previous == '\r')) {
            char encoded[4];
            u32 length = text_encode(encoded, character == '\r' ? '\n' : character);
            write_bytes(&writer, encoded, length);
        }
        previous = character;
    }
    *result = (Span){out, writer.size};
    return !writer.failed && !reader.failed;
}

Span span_take(Span *rest, char separator) {
    Span taken = {rest->text, 0};
    while (taken.length < rest->length && rest->text[taken.length] != separator) {
        taken.length++;
    }
    u32 skipped = MIN(taken.length + 1, rest->length);
    if (skipped > 0) {
        *rest = (Span){rest->text + skipped, rest->length - skipped};
    }
    return taken;
}

static bool is_space(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

// Text pasted from a web page or a chat often has no-break spaces.
static bool is_no_break_space(const char *at) {
    return (u8)at[0] == 0xc2 && (u8)at[1] == 0xa0;
}

Span span_trim(Span span) {
    while (span.length > 0) {
        if (is_space(span.text[0])) {
            span = (Span){span.text + 1, span.length - 1};
        } else if (is_space(span.text[span.length - 1])) {
            span.length--;
        } else if (span.length >= 2 && is_no_break_space(span.text)) {
            span = (Span){span.text + 2, span.length - 2};
        } else if (span.length >= 2 && is_no_break_space(span.text + span.length - 2)) {
            span.length -= 2;
        } else {
            break;
        }
    }
    return span;
}

Span span_take_word(Span *rest) {
    *rest = span_trim(*rest);
    Span word = {rest->text, 0};
    while (word.length < rest->length && !is_space(word.text[word.length])) {
        word.length++;
    }
    if (word.length > 0) {
        *rest = span_trim((Span){rest->text + word.length, rest->length - word.length});
    }
    return word;
}

bool span_contains(Span span, char character) {
    return span.length > 0 && memchr(span.text, character, span.length);
}

static i32 lower(char character) {
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

bool span_ends_with(Span span, const char *ending) {
    size_t length = strlen(ending);
    if (length > span.length) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        if (lower(span.text[span.length - length + i]) != lower(ending[i])) {
            return false;
        }
    }
    return true;
}

bool span_is(Span span, const char *word) {
    return strlen(word) == span.length && span_ends_with(span, word);
}

bool span_to_integer(Span span, i64 low, i64 high, i64 *value) {
    bool negative = span.length > 0 && span.text[0] == '-';
    u32 first = negative || (span.length > 0 && span.text[0] == '+') ? 1 : 0;
    i64 number = 0;
    for (u32 i = first; i < span.length; i++) {
        if (span.text[i] < '0' || span.text[i] > '9' || number > (INT64_MAX - 9) / 10) {
            return false;
        }
        number = number * 10 + (span.text[i] - '0');
    }
    number = negative ? -number : number;
    if (first == span.length || number < low || number > high) {
        return false;
    }
    *value = number;
    return true;
}

bool span_copy(char *out, size_t capacity, Span span) {
    return text_format(out, capacity, "%.*s", (int)span.length, span.length ? span.text : "");
}
