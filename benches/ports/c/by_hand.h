/*
 * The same formats as a careful person would write them. Bounds, unknown bits and values that would
 * be lost are checked. Each function returns the bytes that it took or wrote, or 0 on failure.
 */
#include "bench.h"

/* The machine's byte order is taken to be the wire's, which is the fastest way to write these. */
#define GET(target)                                     \
    do {                                                \
        if ((size_t)(end - at) < sizeof(target)) return 0; \
        memcpy(&(target), at, sizeof(target));          \
        at += sizeof(target);                           \
    } while (0)

#define PUT(source)                                     \
    do {                                                \
        if ((size_t)(end - at) < sizeof(source)) return 0; \
        memcpy(at, &(source), sizeof(source));          \
        at += sizeof(source);                           \
    } while (0)

enum {
    BLOCKED = 1 << 0,
    GRAPHICS = 1 << 1,
    LIGHTS = 1 << 7,
    MAILBOX = 1 << 13,
    SHADOWS = 1 << 14,
    SOUND = 1 << 20,
    BLOCKS_ATTACKS = 1 << 21,
    SIGN = 1 << 22,
    WARP = 1 << 23
};

/* A tile in full is the same as its delta against this one. */
static const BenchTile EMPTY_TILE = {
    .lights = {{-1, -1, -1, -1}, {-1, -1, -1, -1}, {-1, -1, -1, -1},
               {-1, -1, -1, -1}, {-1, -1, -1, -1}, {-1, -1, -1, -1}},
};

#define INLINE static inline __attribute__((always_inline))

INLINE size_t put_tile_delta(
    const BenchTile *base, const BenchTile *tile, uint8_t *out, const uint8_t *end
) {
    uint32_t flags = 0;
    if (end - out < 4 || tile->sound < 0 || tile->sign < 0) return 0;
    uint8_t *at = out + 4;
    if (tile->blocked != base->blocked) {
        flags |= BLOCKED;
        PUT(tile->blocked);
    }
    for (int i = 0; i < 6; i++) {
        if (tile->graphics[i] < 0) return 0;
        if (tile->graphics[i] == base->graphics[i]) continue;
        flags |= (uint32_t)GRAPHICS << i;
        PUT(tile->graphics[i]);
    }
    for (int i = 0; i < 6; i++) {
        if (tile->shadows[i]) flags |= (uint32_t)SHADOWS << i;
        if (memcmp(tile->lights[i], base->lights[i], sizeof tile->lights[i]) == 0) continue;
        flags |= (uint32_t)LIGHTS << i;
        PUT(tile->lights[i]);
    }
    if (tile->sound != base->sound) {
        flags |= SOUND;
        PUT(tile->sound);
    }
    if (tile->sign != base->sign) {
        flags |= SIGN;
        PUT(tile->sign);
    }
    if (tile->mailbox) flags |= MAILBOX;
    if (tile->blocks_attacks) flags |= BLOCKS_ATTACKS;
    if (tile->warp) flags |= WARP;
    memcpy(out, &flags, sizeof flags);
    return (size_t)(at - out);
}

INLINE size_t get_tile_delta(
    const BenchTile *base, BenchTile *tile, const uint8_t *in, const uint8_t *end
) {
    const uint8_t *at = in;
    uint32_t flags;
    GET(flags);
    if (flags >> 24) return 0;
    *tile = *base;
    if (flags & BLOCKED) GET(tile->blocked);
    for (int i = 0; i < 6; i++) {
        if (flags & (uint32_t)GRAPHICS << i) GET(tile->graphics[i]);
    }
    for (int i = 0; i < 6; i++) {
        if (flags & (uint32_t)LIGHTS << i) GET(tile->lights[i]);
        tile->shadows[i] = flags & (uint32_t)SHADOWS << i;
    }
    if (flags & SOUND) GET(tile->sound);
    if (flags & SIGN) GET(tile->sign);
    tile->mailbox = flags & MAILBOX;
    tile->blocks_attacks = flags & BLOCKS_ATTACKS;
    tile->warp = flags & WARP;
    return (size_t)(at - in);
}

/* The fields of a Quake entity in the order of the wire, with their bits in an update and a state. */
#define FIELDS(X)       \
    X(model, 10, 9)     \
    X(frame, 6, 6)      \
    X(colormap, 11, 10) \
    X(skin, 12, 11)     \
    X(effects, 13, 12)  \
    X(x, 1, 1)          \
    X(pitch, 8, 7)      \
    X(y, 2, 2)          \
    X(yaw, 4, 4)        \
    X(z, 3, 3)          \
    X(roll, 9, 8)

enum { MORE_BITS = 1 << 0, NO_LERP = 1 << 5, SIGNAL = 1 << 7, LONG_ENTITY = 1 << 14 };

#define PUT_FLAGS(flags)                                                  \
    do {                                                                  \
        uint8_t high = (uint8_t)((flags) >> 8);                           \
        uint8_t low = (uint8_t)((flags) | (high ? MORE_BITS : 0));        \
        PUT(low);                                                         \
        if (high) PUT(high);                                              \
    } while (0)

#define GET_FLAGS(flags)                    \
    do {                                    \
        uint8_t low, high = 0;              \
        GET(low);                           \
        if (low & MORE_BITS) GET(high);     \
        (flags) = low | (unsigned)high << 8; \
    } while (0)

INLINE size_t put_update(const BenchUpdate *update, uint8_t *out, const uint8_t *end) {
    uint8_t *at = out, entity = (uint8_t)update->entity;
    unsigned flags = SIGNAL | (update->no_lerp ? NO_LERP : 0);
    if (update->entity > 255) flags |= LONG_ENTITY;
#define FLAG(field, bit, state_bit) flags |= (unsigned)update->field.present << (bit);
    FIELDS(FLAG)
#undef FLAG
    PUT_FLAGS(flags);
    if (flags & LONG_ENTITY) {
        PUT(update->entity);
    } else {
        PUT(entity);
    }
#define FIELD(field, bit, state_bit) if (flags & 1u << (bit)) PUT(update->field.value);
    FIELDS(FIELD)
#undef FIELD
    return (size_t)(at - out);
}

INLINE size_t get_update(BenchUpdate *update, const uint8_t *in, const uint8_t *end) {
    const uint8_t *at = in;
    unsigned flags;
    GET_FLAGS(flags);
    if (flags >> 15 || !(flags & SIGNAL)) return 0;
    if (flags & LONG_ENTITY) {
        GET(update->entity);
    } else {
        uint8_t entity;
        GET(entity);
        update->entity = entity;
    }
#define FIELD(field, bit, state_bit)             \
    update->field.present = flags & 1u << (bit); \
    if (flags & 1u << (bit)) GET(update->field.value);
    FIELDS(FIELD)
#undef FIELD
    update->no_lerp = flags & NO_LERP;
    return (size_t)(at - in);
}

INLINE size_t put_state_delta(
    const BenchState *base, const BenchState *state, uint8_t *out, const uint8_t *end
) {
    uint8_t *at = out;
    unsigned flags = state->no_lerp ? NO_LERP : 0;
#define FLAG(field, update_bit, bit) flags |= (unsigned)(state->field != base->field) << (bit);
    FIELDS(FLAG)
#undef FLAG
    PUT_FLAGS(flags);
#define FIELD(field, update_bit, bit) if (flags & 1u << (bit)) PUT(state->field);
    FIELDS(FIELD)
#undef FIELD
    return (size_t)(at - out);
}

INLINE size_t get_state_delta(
    const BenchState *base, BenchState *state, const uint8_t *in, const uint8_t *end
) {
    const uint8_t *at = in;
    unsigned flags;
    GET_FLAGS(flags);
    if (flags >> 13) return 0;
    *state = *base;
#define FIELD(field, update_bit, bit) if (flags & 1u << (bit)) GET(state->field);
    FIELDS(FIELD)
#undef FIELD
    state->no_lerp = flags & NO_LERP;
    return (size_t)(at - in);
}
