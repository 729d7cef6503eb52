// @helper init_receiver: history
static inline FlagpackStatus xyz_init_receiver(
    FlagpackReceiving *receiver, void *memory, size_t capacity, uint8_t states, size_t size
) {
    receiver->accepted[0] = receiver->accepted[1] = 0;
    return xyz_init_history(&receiver->history, memory, capacity, states, size);
}

// @helper latest: history
static inline const void *xyz_latest(const FlagpackReceiving *receiver, uint32_t *sequence) {
    const FlagpackHistory *history = &receiver->history;
    if (history->count == 0) return NULL;
    if (sequence) *sequence = xyz_entry(history, history->count - 1).sequence;
    return xyz_state(history, history->count - 1);
}

// @helper note_accepted
/** Notes a packet that is `lead` ahead of the last that was accepted. */
static inline void xyz_note_accepted(uint64_t accepted[2], uint32_t lead) {
    for (uint32_t i = 0; i < lead && i < 128; i++) {
        accepted[1] = accepted[1] << 1 | accepted[0] >> 63;
        accepted[0] <<= 1;
    }
    accepted[0] |= 1;
}

// @helper make_room: size, history
/** Forgets the oldest states until the rest, and one of `cost`, are within `max_alloc` or 1 MiB. */
static inline void xyz_make_room(FlagpackHistory *history, size_t cost, size_t max_alloc) {
    size_t least = xyz_size(UINT32_C(1) << 20), limit = max_alloc > least ? max_alloc : least;
    size_t left = limit > cost ? limit - cost : 0, dropped = history->count;
    for (; dropped > 0 && xyz_entry(history, dropped - 1).cost <= left; dropped--) {
        left -= xyz_entry(history, dropped - 1).cost;
    }
    xyz_forget_oldest(history, dropped);
}

// @helper receive: report, clear_error, max_depth, max_alloc, reader, check_end, need, read_u8
// @needs read_u32, Synced, packet, history, latest, note_accepted, make_room
static inline FlagpackReceipt xyz_receive(
    FlagpackReceiving *receiver, const XyzSynced *type, const void *packet, size_t length,
    // @if context: , const int64_t *wire_context
    FlagpackContext *context, const int64_t *wire_context
) {
    FlagpackHistory *history = &receiver->history;
    XyzFault fault;
    XyzCursor reader = xyz_reader(packet, length, &fault, context);
    // @if context
    reader.wire_context = wire_context;
    xyz_clear_error(context);
    if (!xyz_need(&reader, XYZ_HEADER_LENGTH)) {
        xyz_report(&fault, "header", NULL, context);
        return FLAGPACK_INVALID;
    }
    uint32_t sequence = xyz_read_u32(&reader), newest = sequence - 1;
    uint8_t age = xyz_read_u8(&reader);
    xyz_latest(receiver, &newest);
    uint32_t lead = sequence - newest;
    if (lead == 0 || lead >> 31 != 0) {
        uint32_t lag = newest - sequence;
        bool is_seen = lag < 128 && (receiver->accepted[lag / 64] >> lag % 64 & 1) != 0;
        return is_seen ? FLAGPACK_DUPLICATE : FLAGPACK_STALE;
    }

    size_t baseline = xyz_find(history, sequence - age);
    const void *base = NULL;
    if (age == 0) {
        base = type->default_value;
    } else if (baseline < history->count) {
        base = xyz_state(history, baseline);
    } else if (age == 1 && xyz_is_marked(packet, length)) {
        reader.position += XYZ_MARKER_LENGTH;
    } else {
        return FLAGPACK_UNKNOWN_BASELINE;
    }
    void *state = xyz_begin_state(history, &reader, type->size);
    if (state) memset(state, 0, type->size);
    size_t depth = xyz_max_depth(context);
    if (!state || !type->read(&reader, base, depth, state) || !xyz_check_end(&reader)) {
        bool has_no_room = !state || xyz_is_slot_full(&fault);
        xyz_report(&fault, type->name, NULL, context);
        return has_no_room ? FLAGPACK_NO_ROOM : FLAGPACK_INVALID;
    }

    size_t cost = xyz_max_alloc(context) - reader.budget + type->size;
    xyz_note_accepted(receiver->accepted, lead);
    /* Baselines only move forwards. */
    if (baseline < history->count) xyz_forget_oldest(history, baseline);
    xyz_make_room(history, cost, xyz_max_alloc(context));
    xyz_keep_state(history, sequence, cost);
    return FLAGPACK_ACCEPTED;
}
