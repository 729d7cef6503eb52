/* Every flagpack header has this part, so that several can be used side by side. */
#ifndef FLAGPACK_COMMON_1
#define FLAGPACK_COMMON_1

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/** What an encode or a decode returns. Only success is zero. */
typedef enum FlagpackStatus {
    FLAGPACK_OK = 0,
    /** The input ends inside the value. More bytes could mend it. */
    FLAGPACK_TRUNCATED,
    /** Bytes are left after the value. */
    FLAGPACK_TRAILING_BYTES,
    /** The output has no room for the value. */
    FLAGPACK_BUFFER_FULL,
    /** The flags have a bit that no field claims. */
    FLAGPACK_UNCLAIMED_BIT,
    /** The flags lack a bit that is always set. */
    FLAGPACK_MISSING_BIT,
    /** The leading bytes are not the magic. */
    FLAGPACK_BAD_MAGIC,
    /** No variant has this tag. */
    FLAGPACK_BAD_TAG,
    /** The byte of a bool or an option is neither 0 nor 1. */
    FLAGPACK_BAD_BOOL,
    /** A string is not UTF-8. */
    FLAGPACK_BAD_UTF8,
    /** A number does not fit where it has to go, or a scaled float is not finite. */
    FLAGPACK_OUT_OF_RANGE,
    /** A length breaks a rule of its field. */
    FLAGPACK_BAD_LENGTH,
    /** A value would not be sent, yet is not the default. */
    FLAGPACK_LOST,
    /** Fields that share a bit disagree. */
    FLAGPACK_CONFLICT,
    /** `strict` refuses a form that the encoder would not write. */
    FLAGPACK_NON_CANONICAL,
    /** The value needs more than `max_alloc`, or more memory than the context has left. */
    FLAGPACK_ALLOC_LIMIT,
    /** The value nests deeper than `max_depth`. */
    FLAGPACK_DEPTH_LIMIT
} FlagpackStatus;

/** Why the last call failed, and where. */
typedef struct FlagpackError {
    FlagpackStatus status;
    /** Where the failing value starts, in the input or the output. */
    size_t offset;
    /** The field, by its Rust names, as in `Map.tiles[17].lights[2]`. */
    char path[160];
    /** The path, the offset and the cause, as one line for a log. */
    char message[288];
} FlagpackError;

/**
 * The memory and the limits of a call, and its error. Make one with `flagpack_context`.
 *
 * Every function also takes NULL, which means no memory, the default limits and no message.
 */
typedef struct FlagpackContext {
    /** Where a decode puts strings, lists and boxes. Any alignment will do. */
    void *memory;
    size_t capacity;
    /** How much of `memory` decoded values hold. Set it to 0 once none of them is needed. */
    size_t used;
    /** Whether to refuse every form that the encoder would not write. The default is false. */
    bool strict;
    /** The most that the strings, lists and boxes of a decode may cost. The default is 64 MiB. */
    size_t max_alloc;
    /** The most levels of nesting, on encode too. The default is 100. */
    size_t max_depth;
    FlagpackError error;
} FlagpackContext;

/** UTF-8 of `length` bytes. A decoded one is also followed by a zero. */
typedef struct FlagpackText {
    const char *data;
    size_t length;
} FlagpackText;

typedef struct FlagpackBytes {
    const uint8_t *data;
    size_t length;
} FlagpackBytes;

/** A context with the default limits. Types with no string, list or box need no memory. */
static inline FlagpackContext flagpack_context(void *memory, size_t capacity) {
    FlagpackContext context;
    memset(&context, 0, sizeof context);
    context.memory = memory;
    context.capacity = capacity;
#if SIZE_MAX >= 0x4000000
    context.max_alloc = (size_t)64 << 20;
#else
    context.max_alloc = SIZE_MAX;
#endif
    context.max_depth = 100;
    return context;
}

/** Text that points at a zero-terminated string. */
static inline FlagpackText flagpack_text(const char *string) {
    FlagpackText text = {string, strlen(string)};
    return text;
}

/** Bytes that point at `data`. */
static inline FlagpackBytes flagpack_bytes(const void *data, size_t length) {
    FlagpackBytes bytes = {(const uint8_t *)data, length};
    return bytes;
}

#endif
