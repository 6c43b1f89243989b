// Reading text that people wrote: levels, settings, flags. A Span borrows its characters.
#ifndef BASE_SPAN_H
#define BASE_SPAN_H

#include "base/bytes.h"

typedef struct Span {
    const char *text;
    u32 length;
} Span;

// For printf: "%.*s".
#define SPAN_ARGUMENTS(span) (int)(span).length, (span).text

Span span_of(const char *text);

// How much larger than its file a decoded text can be.
#define SPAN_DECODE_GROWTH 3

// Turns a file saved as UTF-8, UTF-16 (either order, with or without a BOM) or Windows-1252 into
// UTF-8 in `out`, with '\n' line ends, plain quotes, dashes and spaces, and nothing invisible but
// tabs. False when it does not fit or is not text.
bool span_decode(Span *result, Bytes file, char *out, u32 capacity);

// Takes what stands before the first `separator` off `*rest`, or all of it if there is none.
Span span_take(Span *rest, char separator);

// Takes the next word off `*rest`, with the white space around it.
Span span_take_word(Span *rest);

Span span_trim(Span span);
bool span_contains(Span span, char character);

// These two ignore the case of ASCII letters.
bool span_is(Span span, const char *word);
bool span_ends_with(Span span, const char *ending);

// A whole decimal number from `low` to `high`, and nothing else.
bool span_to_integer(Span span, i64 low, i64 high, i64 *value);

// False when it had to cut.
bool span_copy(char *out, size_t capacity, Span span);

#endif
