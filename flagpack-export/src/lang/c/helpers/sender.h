// @helper init_sender: history
static inline FlagpackStatus xyz_init_sender(
    FlagpackSending *sender, void *memory, size_t capacity, uint8_t states, uint32_t first,
    size_t size
) {
    sender->next = first;
    sender->acknowledged = 0;
    sender->has_acknowledged = false;
    return xyz_init_history(&sender->history, memory, capacity, states, size);
}

// @helper acknowledge: history
static inline void xyz_acknowledge(FlagpackSending *sender, uint32_t sequence) {
    size_t index = xyz_find(&sender->history, sequence);
    if (index == sender->history.count) return;
    xyz_forget_oldest(&sender->history, index);
    sender->acknowledged = sequence;
    sender->has_acknowledged = true;
}

// @helper write_packet: write_u8, write_u32, write_bytes, reopen, Synced, packet
/** Writes a whole packet, from the start of the output. */
static inline bool xyz_write_packet(
    XyzCursor *writer, const XyzSynced *type, uint32_t sequence, uint8_t age, const void *base,
    const void *state, size_t depth
) {
    writer->position = 0;
    xyz_reopen(writer);
    return xyz_write_u32(writer, sequence) && xyz_write_u8(writer, age) &&
        (base || xyz_write_bytes(writer, flagpack_bytes(XYZ_FULL_MARKER, XYZ_MARKER_LENGTH))) &&
        type->write(writer, base, state, depth);
}

// @helper same_fault: print_path
/** Whether two faults differ in nothing but their offsets. */
XYZ_COLD bool xyz_same_fault(const XyzFault *first, const XyzFault *second) {
    char paths[2][160];
    XyzLine a = {paths[0], sizeof paths[0]}, b = {paths[1], sizeof paths[1]};
    xyz_print_path(&a, ".", first);
    xyz_print_path(&b, ".", second);
    return first->status == second->status && first->a == second->a && first->b == second->b &&
        strcmp(first->cause, second->cause) == 0 && strcmp(paths[0], paths[1]) == 0;
}

// @helper write_best_packet: history, write_packet, same_fault
/**
 * Writes the first of these that encodes: the delta against the acknowledged state, the delta
 * against the default, and the full form. A full output is no reason to try the next.
 */
static inline bool xyz_write_best_packet(
    XyzCursor *writer, const FlagpackSending *sender, const XyzSynced *type, const void *state,
    size_t depth, uint32_t *sequence
) {
    const FlagpackHistory *history = &sender->history;
    size_t index = xyz_find(history, sender->acknowledged);
    *sequence = sender->next;
    if (sender->has_acknowledged && index < history->count) {
        uint8_t age = (uint8_t)(*sequence - sender->acknowledged);
        const void *base = xyz_state(history, index);
        if (xyz_write_packet(writer, type, *sequence, age, base, state, depth)) {
            /* A receiver that lost the baseline would take the marker for that of a full form. */
            if (!xyz_is_marked(writer->output, writer->position)) return true;
        } else if (writer->fault->status == FLAGPACK_BUFFER_FULL) {
            return false;
        }
    }
    if (xyz_write_packet(writer, type, *sequence, 0, type->default_value, state, depth)) {
        return true;
    }
    if (writer->fault->status == FLAGPACK_BUFFER_FULL) return false;
    XyzFault delta_fault = *writer->fault;
    /* The number that is skipped here is the baseline that no receiver holds. */
    if (xyz_write_packet(writer, type, ++*sequence, 1, NULL, state, depth)) return true;
    /* A fault that both forms have gets its offset in the usual packet, the delta. */
    if (xyz_same_fault(writer->fault, &delta_fault)) *writer->fault = delta_fault;
    return false;
}

// @helper send: report, cursor, max_depth, end_encode, history, write_best_packet
static inline FlagpackStatus xyz_send(
    FlagpackSending *sender, const XyzSynced *type, const void *state, void *out, size_t capacity,
    // @if context: , const int64_t *wire_context
    size_t *length, uint32_t *sequence, FlagpackContext *context, const int64_t *wire_context
) {
    XyzFault fault;
    XyzCursor writer = xyz_cursor(out ? capacity : 0, &fault);
    writer.output = (uint8_t *)out;
    // @if context
    writer.wire_context = wire_context;
    uint32_t number = 0;
    void *kept = xyz_begin_state(&sender->history, &writer, type->size);
    size_t depth = xyz_max_depth(context);
    if (!kept || !xyz_write_best_packet(&writer, sender, type, state, depth, &number)) {
        return xyz_report(&fault, type->name, length, context);
    }
    memcpy(kept, state, type->size);
    if (type->own && !type->own(&writer, kept)) {
        xyz_is_slot_full(&fault);
        return xyz_report(&fault, type->name, length, context);
    }
    xyz_keep_state(&sender->history, number, 0);
    if (xyz_find(&sender->history, sender->acknowledged) == sender->history.count) {
        sender->has_acknowledged = false;
    }
    sender->next = number + 1;
    if (sequence) *sequence = number;
    return xyz_end_encode(&writer, length, context);
}
