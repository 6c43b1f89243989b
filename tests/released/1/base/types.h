// Exact types and the few macros that every layer uses.
#ifndef BASE_TYPES_H
#define BASE_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int8_t i8;
typedef int16_t i16;
typedef int32_t i32;
typedef int64_t i64;
typedef float f32;
typedef double f64;

#define COUNT_OF(array) ((u32)(sizeof(array) / sizeof((array)[0])))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)
#define ABS(value) ((value) < 0 ? -(value) : (value))
#define KILOBYTES(count) (1024u * (count))
#define MEGABYTES(count) (1024u * 1024u * (count))

// A point on a steady clock, or a length of time.
typedef i64 Microseconds;
#define MILLISECONDS(count) ((Microseconds)1000 * (count))
#define SECONDS(count) ((Microseconds)1000000 * (count))

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(pattern, first) __attribute__((format(gnu_printf, pattern, first)))
#elif defined(__GNUC__) || defined(__clang__)
#define PRINTF_LIKE(pattern, first) __attribute__((format(printf, pattern, first)))
#else
#define PRINTF_LIKE(pattern, first)
#endif

#define QUOTE_TOKEN(token) #token
#define QUOTE(macro) QUOTE_TOKEN(macro)

// For our own mistakes, never for outside data. On in every build.
#define ASSERT_PREFIX "assertion failed: "
#define ASSERT(condition)  \
    ((condition) ? (void)0 \
                 : assert_fail(ASSERT_PREFIX #condition " at " __FILE__ ":" QUOTE(__LINE__)))

_Noreturn void assert_fail(const char *message);

#endif
