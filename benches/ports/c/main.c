/* Times each contender on each workload. benches/ports/README.md describes the files. */
#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "by_hand.h"
#include "peer.h"

/* A workload is timed in slices, each of which takes nanopb about a millisecond. */
#define SLICE 2048
#define MOST_VALUES 200000
#define MOST_BYTES (8 << 20)

/* Encoded values, back to back. Value `i` is between `starts[i]` and `starts[i + 1]`. */
typedef struct Stream {
    uint8_t bytes[MOST_BYTES];
    size_t starts[MOST_VALUES + 1];
} Stream;

/* Encodes or decodes the values from `first` up to `last`. */
typedef void Pass(Stream *stream, size_t first, size_t last);

typedef struct Contender {
    const char *workload, *name;
    /* The bytes that it must write, or NULL if its format is its own. */
    const char *file;
    const size_t *count;
    Pass *encode, *decode, *transcode;
} Contender;

static BenchTile tiles[MOST_VALUES];
static BenchUpdate updates[MOST_VALUES];
static BenchState states[2 * MOST_VALUES];
static Tile peer_tiles[MOST_VALUES];
static Update peer_updates[MOST_VALUES];
static size_t tile_count, tile_delta_count, update_count;
static FlagpackContext context;

static void require(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "benches/ports/c: %s\n", what);
    exit(1);
}

/*
 * Defines a contender's passes. `put` encodes `*value`, and `get` decodes into it, at `at`. Each
 * gives the length, or one that is 0 or SIZE_MAX on failure. Transcoding checks the decoder, by
 * writing what it read over the same bytes.
 */
#define PASSES(name, T, source, failure, put, get)                                 \
    static void encode_##name(Stream *stream, size_t first, size_t last) {         \
        uint8_t *at = stream->bytes + stream->starts[first];                       \
        const uint8_t *end = stream->bytes + MOST_BYTES;                           \
        for (size_t i = first; i < last; i++) {                                    \
            const T *value = &(source);                                            \
            size_t length = 0;                                                     \
            length = (put);                                                        \
            require(length != (failure), #name " does not encode");                \
            at += length;                                                          \
        }                                                                          \
        stream->starts[last] = (size_t)(at - stream->bytes);                       \
    }                                                                              \
    INLINE void read_##name(Stream *stream, size_t first, size_t last, bool again) { \
        uint8_t *at = stream->bytes + stream->starts[first];                       \
        const uint8_t *end = stream->bytes + stream->starts[last];                 \
        T decoded = {0}, *value = &decoded;                                        \
        for (size_t i = first; i < last; i++) {                                    \
            size_t length = 0;                                                     \
            length = (get);                                                        \
            require(length != (failure), #name " does not decode");                \
            /* The compiler must take it that all of the value is used. */         \
            __asm__ volatile("" : : "r"(value) : "memory");                        \
            if (again) require((put) != (failure), #name " does not transcode");   \
            at += length;                                                          \
        }                                                                          \
    }                                                                              \
    static void decode_##name(Stream *stream, size_t first, size_t last) {         \
        read_##name(stream, first, last, false);                                   \
    }                                                                              \
    static void transcode_##name(Stream *stream, size_t first, size_t last) {      \
        read_##name(stream, first, last, true);                                    \
    }

/* Calls a generated function, whose last arguments are the same for encoding and decoding. */
#define OURS(function, ...) \
    (function(__VA_ARGS__, at, (size_t)(end - at), &length, &context) == FLAGPACK_OK ? length : 0)
#define PEER_GET(fields) peer_get(fields, value, at, stream->starts[i + 1] - stream->starts[i])

PASSES(our_tiles, BenchTile, tiles[i], 0,
       OURS(bench_encode_tile, value), OURS(bench_take_tile, value))
PASSES(hand_tiles, BenchTile, tiles[i], 0,
       put_tile_delta(&EMPTY_TILE, value, at, end), get_tile_delta(&EMPTY_TILE, value, at, end))
PASSES(peer_tiles, Tile, peer_tiles[i], SIZE_MAX,
       peer_put(Tile_fields, value, at, end), PEER_GET(Tile_fields))
PASSES(our_tile_deltas, BenchTile, tiles[i + 1], 0,
       OURS(bench_encode_tile_delta, &tiles[i], value),
       OURS(bench_take_tile_delta, &tiles[i], value))
PASSES(hand_tile_deltas, BenchTile, tiles[i + 1], 0,
       put_tile_delta(&tiles[i], value, at, end), get_tile_delta(&tiles[i], value, at, end))
PASSES(our_updates, BenchUpdate, updates[i], 0,
       OURS(bench_encode_update, value), OURS(bench_take_update, value))
PASSES(hand_updates, BenchUpdate, updates[i], 0,
       put_update(value, at, end), get_update(value, at, end))
PASSES(peer_updates, Update, peer_updates[i], SIZE_MAX,
       peer_put(Update_fields, value, at, end), PEER_GET(Update_fields))
PASSES(our_state_deltas, BenchState, states[2 * i + 1], 0,
       OURS(bench_encode_state_delta, &states[2 * i], value),
       OURS(bench_take_state_delta, &states[2 * i], value))
PASSES(hand_state_deltas, BenchState, states[2 * i + 1], 0,
       put_state_delta(&states[2 * i], value, at, end),
       get_state_delta(&states[2 * i], value, at, end))

#define OF(name) encode_##name, decode_##name, transcode_##name
static const Contender CONTENDERS[] = {
    {"tiles", "flagpack", "tiles.bin", &tile_count, OF(our_tiles)},
    {"tiles", "by hand", "tiles.bin", &tile_count, OF(hand_tiles)},
    {"tiles", "nanopb", NULL, &tile_count, OF(peer_tiles)},
    {"tile-deltas", "flagpack", "tile-deltas.bin", &tile_delta_count, OF(our_tile_deltas)},
    {"tile-deltas", "by hand", "tile-deltas.bin", &tile_delta_count, OF(hand_tile_deltas)},
    {"updates", "flagpack", "updates.bin", &update_count, OF(our_updates)},
    {"updates", "by hand", "updates.bin", &update_count, OF(hand_updates)},
    {"updates", "nanopb", NULL, &update_count, OF(peer_updates)},
    {"state-deltas", "flagpack", "state-deltas.bin", &update_count, OF(our_state_deltas)},
    {"state-deltas", "by hand", "state-deltas.bin", &update_count, OF(hand_state_deltas)},
};
#define CONTENDER_COUNT (sizeof CONTENDERS / sizeof *CONTENDERS)

static uint8_t file[MOST_BYTES];

static size_t read_file(const char *name) {
    FILE *handle = fopen(name, "rb");
    if (handle == NULL) {
        perror(name);
        exit(1);
    }
    size_t length = fread(file, 1, sizeof file, handle);
    fclose(handle);
    require(length < sizeof file, "an input file is too large");
    return length;
}

#define LOAD(name, values, count, take)                                                      \
    for (size_t at = 0, size = read_file(name), taken = 0; at < size; at += taken) {         \
        require((count) < sizeof(values) / sizeof *(values), name " has too many values");   \
        require(!take(&(values)[(count)++], file + at, size - at, &taken, NULL), name " is bad"); \
    }

static void load(void) {
    size_t state_count = 0;
    LOAD("tiles.bin", tiles, tile_count, bench_take_tile)
    LOAD("updates.bin", updates, update_count, bench_take_update)
    LOAD("states.bin", states, state_count, bench_take_state)
    tile_delta_count = tile_count - 1;
    for (size_t i = 0; i < tile_count; i++) peer_tiles[i] = peer_tile(&tiles[i]);
    for (size_t i = 0; i < update_count; i++) peer_updates[i] = peer_update(&updates[i]);
}

/* Fills the contender's stream, and checks its bytes and its decoder. */
static void prepare(const Contender *contender, Stream *stream) {
    size_t count = *contender->count;
    for (size_t i = 0; i < count; i++) contender->encode(stream, i, i + 1);
    size_t length = stream->starts[count];
    if (contender->file) {
        require(read_file(contender->file) == length, "a contender writes another length");
        require(memcmp(file, stream->bytes, length) == 0, "a contender writes other bytes");
    }
    memcpy(file, stream->bytes, length);
    contender->transcode(stream, 0, count);
    require(memcmp(file, stream->bytes, length) == 0, "a contender reads other values");
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

/* Runs one round, and returns the nanoseconds for a value, from the best time of each slice. */
static double time_round(Pass *pass, Stream *stream, size_t count, double *best) {
    double total = 0;
    for (size_t first = 0; first < count; first += SLICE, best++) {
        double start = now();
        pass(stream, first, first + SLICE < count ? first + SLICE : count);
        double elapsed = now() - start;
        if (*best == 0 || elapsed < *best) *best = elapsed;
        total += *best;
    }
    return total / (double)count;
}

int main(int argc, char **argv) {
    static Stream streams[CONTENDER_COUNT];
    static double best[CONTENDER_COUNT][2][MOST_VALUES / SLICE + 1];
    long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    require(rounds > 0, "the argument is the number of rounds");
    context = flagpack_context(NULL, 0);
    load();
    for (size_t i = 0; i < CONTENDER_COUNT; i++) prepare(&CONTENDERS[i], &streams[i]);
    /* The contenders take turns, so that a busy spell of the machine slows them all. */
    while (rounds-- > 0) {
        for (size_t i = 0; i < CONTENDER_COUNT; i++) {
            const Contender *it = &CONTENDERS[i];
            double encode = time_round(it->encode, &streams[i], *it->count, best[i][0]);
            double decode = time_round(it->decode, &streams[i], *it->count, best[i][1]);
            if (rounds == 0) printf("%s\t%s\t%.1f\t%.1f\n", it->workload, it->name, encode, decode);
        }
    }
    return 0;
}
