/* nanopb's side. Its values are made before the timing, and it is told each message's length. */
#include <pb_decode.h>
#include <pb_encode.h>

#include "peer.pb.h"

static Tile peer_tile(const BenchTile *tile) {
    Tile peer = Tile_init_zero;
    peer.blocked = tile->blocked;
    peer.sound = (uint32_t)tile->sound;
    peer.sign = (uint32_t)tile->sign;
    if (tile->mailbox) peer.mask |= MAILBOX;
    if (tile->blocks_attacks) peer.mask |= BLOCKS_ATTACKS;
    if (tile->warp) peer.mask |= WARP;
    for (int i = 0; i < 6; i++) {
        if (tile->shadows[i]) peer.mask |= (uint32_t)SHADOWS << i;
        if (tile->graphics[i] > 0) {
            peer.mask |= (uint32_t)GRAPHICS << i;
            peer.graphics[peer.graphics_count++] = (uint32_t)tile->graphics[i];
        }
        if (memcmp(tile->lights[i], EMPTY_TILE.lights[i], sizeof tile->lights[i]) != 0) {
            peer.mask |= (uint32_t)LIGHTS << i;
            for (int j = 0; j < 4; j++) peer.lights[peer.lights_count++] = tile->lights[i][j];
        }
    }
    return peer;
}

static Update peer_update(const BenchUpdate *update) {
    Update peer = Update_init_zero;
    peer.entity = update->entity;
    peer.no_lerp = update->no_lerp;
#define FIELD(field, bit, state_bit)          \
    peer.has_##field = update->field.present; \
    peer.field = update->field.value;
    FIELDS(FIELD)
#undef FIELD
    return peer;
}

INLINE size_t peer_put(const pb_msgdesc_t *fields, const void *value, uint8_t *out, const uint8_t *end) {
    pb_ostream_t stream = pb_ostream_from_buffer(out, (size_t)(end - out));
    return pb_encode(&stream, fields, value) ? stream.bytes_written : SIZE_MAX;
}

INLINE size_t peer_get(const pb_msgdesc_t *fields, void *value, const uint8_t *in, size_t length) {
    pb_istream_t stream = pb_istream_from_buffer(in, length);
    return pb_decode(&stream, fields, value) ? length : SIZE_MAX;
}
