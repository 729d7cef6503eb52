/*
 * Answers each request on the standard input with the generated header, as C and as C++. With an
 * argument, it answers the steps of the recorded runs.
 *
 * Input and output have heap blocks of exactly their size, so that ASan sees any overrun. It also
 * checks what only C has: measuring, full buffers, memory that runs out, and a NULL context.
 */
#define _POSIX_C_SOURCE 200809L

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "game.h"

/* The `context` of the request. `contexts.inc` passes it to each function that takes one. */
static const int64_t *caller_context;

#include "contexts.inc"

/* The functions of one form of a type. Those of a full form ignore the baseline. */
typedef struct Codec {
    FlagpackStatus (*encode)(
        const void *, const void *, void *, size_t, size_t *, FlagpackContext *
    );
    /* It decodes all of the input if there is nowhere to put the length. */
    FlagpackStatus (*take)(const void *, void *, FlagpackBytes, size_t *, FlagpackContext *);
} Codec;

typedef struct Type {
    const char *name;
    size_t size;
    uint64_t fingerprint;
    Codec probe, full, delta;
    bool (*changed)(const void *, const void *);
} Type;

#define CODEC(T, name, base_argument)                                                            \
    static FlagpackStatus encode_##name(                                                         \
        const void *base, const void *value, void *out, size_t capacity, size_t *length,         \
        FlagpackContext *context                                                                 \
    ) {                                                                                          \
        (void)base;                                                                              \
        return game_encode_##name(base_argument(T)(const T *)value, out, capacity, length,       \
                                  context);                                                      \
    }                                                                                            \
    static FlagpackStatus take_##name(                                                           \
        const void *base, void *value, FlagpackBytes in, size_t *taken, FlagpackContext *context \
    ) {                                                                                          \
        (void)base;                                                                              \
        return taken                                                                             \
            ? game_take_##name(base_argument(T)(T *)value, in.data, in.length, taken, context)   \
            : game_decode_##name(base_argument(T)(T *)value, in.data, in.length, context);       \
    }
#define NO_BASE(T)
#define BASE(T) (const T *)base,

#define FULL(T, name, NAME) CODEC(Game##T, name, NO_BASE) CODEC(Game##T, probe_##name, NO_BASE)
#define DELTA(T, name, NAME)                                                         \
    FULL(T, name, NAME)                                                              \
    CODEC(Game##T, name##_delta, BASE)                                               \
    static bool changed_##name(const void *base, const void *value) {                \
        return game_##name##_changed((const Game##T *)base, (const Game##T *)value); \
    }
#include "types.inc"
#undef FULL
#undef DELTA

#define PAIR(name) {encode_##name, take_##name}
#define ROW(T, name, NAME) \
    #T, sizeof(Game##T), GAME_##NAME##_FINGERPRINT, PAIR(probe_##name), PAIR(name)
#define FULL(T, name, NAME) {ROW(T, name, NAME), {NULL, NULL}, NULL},
#define DELTA(T, name, NAME) {ROW(T, name, NAME), PAIR(name##_delta), changed_##name},
static const Type TYPES[] = {
#include "types.inc"
};

/* In the order of FlagpackStatus. */
static const char *const KINDS[] = {
    "",         "Truncated", "TrailingBytes", "BufferFull", "UnclaimedBit", "MissingBit",
    "BadMagic", "BadTag",    "BadBool",       "BadUtf8",    "OutOfRange",   "BadLength",
    "Lost",     "Conflict",  "NonCanonical",  "AllocLimit", "DepthLimit", "Invalid",
};

#define MEMORY ((size_t)256 << 20)

/* The memory of the values that are given, and of the one that is decoded with its options. */
static FlagpackContext given, tested;

static void release(FlagpackBytes bytes) {
    free((void *)bytes.data);
}

static int nibble(char digit) {
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

static FlagpackBytes from_hex(const char *hex) {
    size_t length = strlen(hex) / 2;
    uint8_t *bytes = length > 0 ? (uint8_t *)malloc(length) : NULL;
    for (size_t i = 0; i < length; i++) {
        bytes[i] = (uint8_t)(nibble(hex[2 * i]) << 4 | nibble(hex[2 * i + 1]));
    }
    return flagpack_bytes(bytes, length);
}

static void print_hex(FlagpackBytes bytes) {
    if (bytes.length == 0) putchar('-');
    for (size_t i = 0; i < bytes.length; i++) {
        putchar("0123456789abcdef"[bytes.data[i] >> 4]);
        putchar("0123456789abcdef"[bytes.data[i] & 15]);
    }
}

static bool is_early_end(const FlagpackContext *context) {
    return strstr(context->error.message, "`until`") != NULL;
}

/* Prints `prefix` and the bytes of `value`, unless it cannot be encoded. */
static FlagpackStatus print_encoded(
    const char *prefix, Codec codec, const void *base, const void *value, FlagpackContext *context
) {
    size_t needed = 0, length = 0;
    FlagpackStatus status = codec.encode(base, value, NULL, 0, &needed, context);
    static uint8_t ample[1 << 20];
    FlagpackStatus written = codec.encode(base, value, ample, sizeof ample, &length, context);
    /* Measuring has no bytes in which to find those of an `until` too soon. */
    assert(written == status || (written == FLAGPACK_BAD_LENGTH && is_early_end(context)));
    if (written != FLAGPACK_OK) return written;
    uint8_t *out = (uint8_t *)malloc(needed);
    size_t shortfalls[] = {1, needed / 2 + 1, needed};
    for (size_t i = 0; i < 3 && needed > 0; i++) {
        size_t less = shortfalls[i];
        status = codec.encode(base, value, out + less, needed - less, &length, context);
        assert(status == FLAGPACK_BUFFER_FULL && length == 0);
    }
    status = codec.encode(base, value, out, needed, &length, context);
    assert(status == FLAGPACK_OK && length == needed);
    fputs(prefix, stdout);
    print_hex(flagpack_bytes(out, length));
    free(out);
    return status;
}

static void print_probe(const char *prefix, const Type *type, const void *value) {
    FlagpackStatus status = print_encoded(prefix, type->probe, NULL, value, NULL);
    assert(status == FLAGPACK_OK);
}

static void load(const Type *type, void *value, const char *hex) {
    FlagpackBytes probe = from_hex(hex);
    FlagpackStatus status = type->probe.take(NULL, value, probe, NULL, &given);
    assert(status == FLAGPACK_OK);
    release(probe);
}

/* Decodes again in the memory that `tested` used, which must do, and in less, which must not. */
static void check_memory(
    Codec codec, const void *base, void *value, FlagpackBytes in, size_t *taken
) {
    size_t needed = tested.used;
    size_t capacities[] = {needed, needed - 1, needed / 2, 0};
    for (size_t i = 0; i < 4 && needed > 0; i++) {
        FlagpackContext tight = tested;
        tight.memory = malloc(capacities[i]);
        tight.capacity = capacities[i];
        tight.used = 0;
        FlagpackStatus status = codec.take(base, value, in, taken, &tight);
        assert(i == 0 ? status == FLAGPACK_OK : status == FLAGPACK_ALLOC_LIMIT && tight.used == 0);
        free(tight.memory);
    }
}

/* Encodes into `room` bytes that follow `offset` others. The block ends where the room does. */
static FlagpackStatus encode_into(
    Codec codec, const void *base, const void *value, size_t offset, size_t room
) {
    uint8_t *block = (uint8_t *)malloc(1 + offset + room), *out = block + 1 + offset;
    size_t length = 0;
    memset(block, 0xa5, 1 + offset + room);
    FlagpackStatus status = codec.encode(base, value, out, room, &length, &tested);
    for (const uint8_t *before = block; before < out; before++) assert(*before == 0xa5);
    if (status == FLAGPACK_OK) {
        fputs("ok\t", stdout);
        print_hex(flagpack_bytes(out, length));
    }
    free(block);
    return status;
}

static FlagpackStatus decode(
    const Type *type, Codec codec, const void *base, void *value, const char *hex, size_t offset,
    size_t *taken
) {
    FlagpackBytes all = from_hex(hex);
    FlagpackBytes in = offset > 0 ? flagpack_bytes(all.data + offset, all.length - offset) : all;
    memset(value, 0xa5, type->size);
    FlagpackStatus status = codec.take(base, value, in, taken, &tested);
    if (status == FLAGPACK_OK) {
        print_probe("ok\t", type, value);
        if (taken) printf("\t%zu", *taken);
        check_memory(codec, base, value, in, taken);
    } else {
        assert(tested.used == 0);
        for (size_t i = 0; i < type->size; i++) assert(((const uint8_t *)value)[i] == 0xa5);
        assert(codec.take(base, value, in, taken, NULL) != FLAGPACK_OK || tested.strict ||
               status == FLAGPACK_ALLOC_LIMIT || status == FLAGPACK_DEPTH_LIMIT);
    }
    release(all);
    return status;
}

static FlagpackBytes read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    assert(file);
    fseek(file, 0, SEEK_END);
    size_t length = (size_t)ftell(file);
    rewind(file);
    void *bytes = malloc(length);
    FlagpackBytes contents = flagpack_bytes(bytes, fread(bytes, 1, length, file));
    fclose(file);
    return contents;
}

/* Prints `prefix`, and then each value of the file in the form of `codec`. */
static void rewrite(
    const char *prefix, const Type *type, Codec codec, void *value, const char *path
) {
    static uint8_t out[16 << 20];
    FlagpackBytes file = read_file(path);
    fputs(prefix, stdout);
    for (size_t at = 0, taken = 0, length = 0; at < file.length; at += taken) {
        FlagpackBytes rest = flagpack_bytes(file.data + at, file.length - at);
        tested.used = 1; /* So that the memory is not aligned. */
        FlagpackStatus status = type->full.take(NULL, value, rest, &taken, &tested);
        assert(status == FLAGPACK_OK);
        status = codec.encode(NULL, value, out, sizeof out, &length, &tested);
        assert(status == FLAGPACK_OK);
        print_hex(flagpack_bytes(out, length));
    }
    release(file);
}

static size_t number(const char *text) {
    return text ? (size_t)strtoull(text, NULL, 10) : 0;
}

static void set_context(const char *text) {
    static int64_t context;
    context = strtoll(text, NULL, 10);
    caller_context = strcmp(text, "-") == 0 ? NULL : &context;
}

static const Type *find_type(const char *name) {
    const Type *type = TYPES;
    while (strcmp(type->name, name) != 0) type++;
    return type;
}

static void print_error(const FlagpackError *error) {
    printf("error\t%s\t%s\t%zu", KINDS[error->status], error->path, error->offset);
}

#include "replay.h"

static FlagpackStatus run(const Type *type, const char *const *columns) {
    const char *operation = columns[1], *from = columns[6], *input = columns[7];
    size_t offset = number(columns[8]), room = number(columns[9]);
    bool is_delta = strstr(operation, "_delta") || strcmp(operation, "changed") == 0;
    Codec codec = is_delta ? type->delta : type->full;
    void *base = malloc(type->size), *value = malloc(type->size);
    FlagpackStatus status = FLAGPACK_OK;
    size_t taken = 0;
    if (is_delta) load(type, base, from);
    switch (operation[0]) {
        case 'e':
            load(type, value, input);
            status = print_encoded("ok\t", codec, base, value, &tested);
            break;
        case 'c':
            load(type, value, input);
            printf("ok\t%d", type->changed(base, value));
            break;
        case 'r':
            rewrite("ok\t", type, type->full, value, input);
            rewrite("\t", type, type->probe, value, input);
            break;
        case 'i':
            load(type, value, input);
            status = encode_into(codec, base, value, offset, room);
            break;
        case 'f':
            printf("ok\t%016" PRIx64, type->fingerprint);
            break;
        case 'd':
            if (strcmp(operation, "default") != 0) {
                status = decode(type, codec, base, value, input, 0, NULL);
                break;
            }
            find_state(type->name)->make_default(value);
            print_probe("ok\t", type, value);
            break;
        default:
            status = decode(type, codec, base, value, input, offset, &taken);
    }
    free(base);
    free(value);
    return status;
}

static void answer(const char *const *columns) {
    tested.used = 0;
    tested.strict = columns[2][0] == '1';
    tested.max_alloc = number(columns[3]);
    tested.max_depth = number(columns[4]);
    set_context(columns[5]);
    FlagpackStatus status = run(find_type(columns[0]), columns);
    if (status != FLAGPACK_OK) {
        assert(tested.error.status == status);
        print_error(&tested.error);
    }
}

int main(int argc, char **argv) {
    char *request = NULL;
    size_t room = 0;
    (void)argv;
    given = flagpack_context(malloc(MEMORY), MEMORY);
    tested = flagpack_context(malloc(MEMORY), MEMORY);
    while (getline(&request, &room, stdin) > 0) {
        const char *columns[10];
        for (size_t i = 0; i < 10; i++) columns[i] = strtok(i == 0 ? request : NULL, "\t\n");
        given.used = 0;
        (argc > 1 ? replay : answer)(columns);
        putchar('\n');
    }
    free(request);
    free(given.memory);
    free(tested.memory);
    return 0;
}
