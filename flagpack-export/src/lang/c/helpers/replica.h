// @helper Entities
/** What a replica needs to know of its types. A packet has a code for each key. */
typedef struct XyzEntities {
    const char *name;
    size_t size;
    bool is_signed;
    uint64_t lowest, highest;
    bool (*read)(XyzCursor *reader, const void *base, size_t depth, void *result);
    bool (*changed)(const void *base, const void *value);
} XyzEntities;

// @helper Entities
#define XYZ_VERSION_SIZE 48

// @helper Entities: signed_bits
static inline int64_t xyz_key_of(const XyzEntities *type, uint64_t code) {
    return xyz_signed_bits(type->is_signed ? (code >> 1) ^ (0 - (code & 1)) : code, 64);
}

// @helper Entities
/** Where the entity with this code is among those shown, or would go. */
static inline size_t xyz_place_of(const FlagpackReplica *replica, uint64_t code) {
    size_t low = 0, high = replica->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (replica->shown[middle]->code < code) low = middle + 1;
        else high = middle;
    }
    return low;
}

// @helper Entities
static inline FlagpackVersion *xyz_shown(const FlagpackReplica *replica, uint64_t code) {
    size_t at = xyz_place_of(replica, code);
    return at < replica->count && replica->shown[at]->code == code ? replica->shown[at] : NULL;
}

// @helper Entities
static inline uint8_t *xyz_value_in(FlagpackVersion *version) {
    return version ? (uint8_t *)version + XYZ_VERSION_SIZE : NULL;
}

// @helper Entities
/** Frees a chain of versions, and returns how many there were. */
static inline size_t xyz_release(FlagpackReplica *replica, FlagpackVersion **chain) {
    size_t count = 0;
    for (; *chain; count++) {
        FlagpackVersion *version = *chain;
        *chain = version->next;
        version->next = replica->unused;
        replica->unused = version;
    }
    return count;
}

// @helper init_replica: Entities
static inline FlagpackStatus xyz_init_replica(
    FlagpackReplica *replica, const XyzEntities *type, void *memory, size_t capacity,
    size_t max_entities, size_t extra
) {
    size_t padding = (size_t)(0 - (uintptr_t)memory) & 7;
    memset(replica, 0, sizeof *replica);
    if (!memory || capacity < padding || extra > capacity / 2) return FLAGPACK_ALLOC_LIMIT;
    size_t stride = (type->size + extra + XYZ_VERSION_SIZE + 7) / 8 * 8;
    if ((capacity - padding) / (8 + 2 * stride) < max_entities) return FLAGPACK_ALLOC_LIMIT;
    uint8_t *start = (uint8_t *)memory + padding;
    size_t slots = (capacity - padding - 8 * max_entities) / stride;
    for (size_t i = 0; i < slots; i++) {
        FlagpackVersion *slot = (FlagpackVersion *)(void *)(start + 8 * max_entities + i * stride);
        slot->next = replica->unused;
        replica->unused = slot;
    }
    replica->shown = (FlagpackVersion **)(void *)start;
    replica->max_entities = max_entities;
    replica->stride = stride;
    /* That leaves room for all that are shown, and for a packet that replaces them all. */
    replica->max_kept = slots - 2 * max_entities;
    return FLAGPACK_OK;
}

// @helper entity: Entities
static inline const void *xyz_entity(
    const FlagpackReplica *replica, const XyzEntities *type, uint64_t key
) {
    return xyz_value_in(xyz_shown(replica, type->is_signed ? (key << 1) ^ (0 - (key >> 63)) : key));
}

// @helper key_at: Entities
static inline int64_t xyz_key_at(const FlagpackReplica *replica, const XyzEntities *type, size_t at) {
    return xyz_key_of(type, replica->shown[at]->code);
}

// @helper value_at: Entities
static inline const void *xyz_value_at(const FlagpackReplica *replica, size_t at) {
    return xyz_value_in(replica->shown[at]);
}

// @helper ack
static inline void xyz_ack(const FlagpackReplica *replica, uint8_t ack[12]) {
    uint32_t words[3] = {(uint32_t)replica->newest & 0xffffff, (uint32_t)(replica->accepted >> 1), 0};
    for (size_t age = 0; age < 33; age++) {
        if (replica->accepted >> age & 1) words[2] += replica->digests[age];
    }
    for (size_t i = 0; i < 12; i++) ack[i] = (uint8_t)(words[i / 4] >> (i % 4 * 8));
}

// @helper replicate
/** What an entry says before its value. */
typedef struct XyzHead {
    uint64_t code, age;
    bool is_full, is_removal;
} XyzHead;

// @helper replicate: Entities, need, read_u8, read_varint, fail
/** Reads the head that follows `head`, or with `is_first` the first one. */
static inline bool xyz_read_head(
    XyzCursor *reader, const XyzEntities *type, bool is_first, XyzHead *head
) {
    if (!xyz_need(reader, 1)) return false;
    unsigned first = xyz_read_u8(reader);
    uint64_t rest = 0, step = first % 85 + (is_first ? 0u : 1u), room = type->highest - head->code;
    if (first == 255) return xyz_fail(reader, FLAGPACK_BAD_TAG, "unknown tag 255");
    if (first % 85 == 84 && !xyz_read_varint(reader, &rest)) return false;
    head->code += step + rest;
    if (step > room || rest > room - step || head->code < type->lowest) {
        return xyz_fail(reader, FLAGPACK_OUT_OF_RANGE, "the key is not a value of its type");
    }
    head->age = reader->input[3];
    if (first >= 170 && !xyz_read_varint(reader, &head->age)) return false;
    head->is_full = first / 85 == 1;
    head->is_removal = first >= 170 && head->age == 0;
    return true;
}

// @helper replicate: need, read_varint_length, check_end, fail, locate, NO_MEMORY
/** Decodes each value into a free version, and chains those in order. It changes nothing else. */
static inline FlagpackReceipt xyz_read_entries(
    FlagpackReplica *replica, const XyzEntities *type, XyzCursor *reader, uint64_t sequence,
    size_t depth, FlagpackVersion **chain
) {
    size_t count = 0, entities = replica->count;
    if (!xyz_read_varint_length(reader, &count) || !xyz_need(reader, count)) return FLAGPACK_INVALID;
    XyzHead head = {0, 0, false, false};
    for (size_t i = 0; i < count; i++) {
        bool is_read = xyz_read_head(reader, type, i == 0, &head);
        FlagpackVersion *base = is_read ? xyz_shown(replica, head.code) : NULL, *version = replica->unused;
        entities = entities + (head.is_removal ? 0 : 1) - (base ? 1 : 0);
        if (is_read && !head.is_removal) {
            while (base && (head.is_full || sequence - base->sequence < head.age)) base = base->next;
            if (!head.is_full && (!base || head.age == 0)) return FLAGPACK_UNKNOWN_BASELINE;
            /* Only a packet with too many entities can use up the versions. */
            if (!version) return FLAGPACK_NO_ROOM;
            replica->unused = version->next;
            memset(version, 0, XYZ_VERSION_SIZE + type->size);
            *chain = version;
            chain = &version->next;
            reader->memory = xyz_value_in(version) + type->size;
            reader->capacity = replica->stride - XYZ_VERSION_SIZE - type->size;
            reader->used = 0;
            is_read = type->read(reader, xyz_value_in(base), depth, xyz_value_in(version));
            version->sequence = sequence;
            version->baseline = base ? base->sequence : 0;
            version->end = reader->position;
        }
        if (!is_read) {
            xyz_locate(reader->fault, "[]", i);
            return reader->fault->cause == XYZ_NO_MEMORY ? FLAGPACK_NO_ROOM : FLAGPACK_INVALID;
        }
    }
    if (!xyz_check_end(reader)) return FLAGPACK_INVALID;
    return entities > replica->max_entities ? FLAGPACK_NO_ROOM : FLAGPACK_ACCEPTED;
}

// @helper replicate
/** Shows `version` for this code, or with NULL removes it. Returns the change, or -1 for none. */
static inline int xyz_show(
    FlagpackReplica *replica, const XyzEntities *type, uint64_t code, FlagpackVersion *version
) {
    FlagpackVersion *old = xyz_shown(replica, code);
    size_t at = xyz_place_of(replica, code), after = replica->count - at;
    FlagpackVersion **place = replica->shown + at;
    if (!version) {
        if (!old) return -1;
        memmove(place, place + 1, (after - 1) * sizeof *place);
        replica->count--;
        replica->kept -= xyz_release(replica, &old) - 1;
        return FLAGPACK_REMOVED;
    }
    if (!old) memmove(place + 1, place, after * sizeof *place);
    *place = version;
    version->code = code;
    version->next = old;
    if (!old) {
        replica->count++;
        return FLAGPACK_ADDED;
    }
    /* A replicator never goes back to an older baseline. */
    FlagpackVersion **rest = &version->next;
    for (int i = 0; i < 128 && *rest && (*rest)->sequence >= version->baseline; i++) rest = &(*rest)->next;
    replica->kept = replica->kept + 1 - xyz_release(replica, rest);
    return type->changed(xyz_value_in(old), xyz_value_in(version)) ? (int)FLAGPACK_CHANGED : -1;
}

// @helper replicate: read_varint_length
/** Goes over a packet that is known to be good. Removals have a round of their own, to make room. */
static inline void xyz_apply_entries(
    FlagpackReplica *replica, const XyzEntities *type, XyzCursor *reader, FlagpackVersion *chain,
    FlagpackListener *listener, void *user
) {
    for (int removes = 1; removes >= 0; removes--) {
        XyzHead head = {0, 0, false, false};
        FlagpackVersion *next = chain;
        size_t count = 0;
        reader->position = 4;
        xyz_read_varint_length(reader, &count);
        for (size_t i = 0; i < count && xyz_read_head(reader, type, i == 0, &head); i++) {
            FlagpackVersion *version = head.is_removal ? NULL : next;
            if (version) {
                reader->position = version->end;
                next = version->next;
            }
            int change = head.is_removal == (removes == 1) ? xyz_show(replica, type, head.code, version) : -1;
            if (change >= 0 && listener) listener(user, (FlagpackChange)change, xyz_key_of(type, head.code));
        }
    }
}

// @helper replicate: report, clear_error, max_depth, reader, need, read_u32, signed_bits, fail
static inline FlagpackReceipt xyz_replicate(
    FlagpackReplica *replica, const XyzEntities *type, const void *packet, size_t length,
    // @if context: , const int64_t *wire_context
    FlagpackListener *listener, void *user, FlagpackContext *context, const int64_t *wire_context
) {
    XyzFault fault;
    XyzCursor reader = xyz_reader(packet, length, &fault, context);
    // @if context
    reader.wire_context = wire_context;
    xyz_clear_error(context);
    if (!xyz_need(&reader, 4)) {
        xyz_report(&fault, "header", NULL, context);
        return FLAGPACK_INVALID;
    }
    uint64_t number = xyz_read_u32(&reader) & 0xffffff;
    int64_t lead = xyz_signed_bits(number - replica->newest, 24);
    if (replica->newest == 0) lead = (INT64_C(1) << 32) + (int64_t)number;
    if (lead <= 0) return lead > -33 && (replica->accepted >> -lead & 1) ? FLAGPACK_DUPLICATE : FLAGPACK_STALE;

    FlagpackVersion *chain = NULL;
    uint64_t sequence = replica->newest + (uint64_t)lead;
    /* This is the fault, unless an entry has another. */
    xyz_fail(&reader, FLAGPACK_ALLOC_LIMIT, "the entities would pass `max_entities`");
    FlagpackReceipt receipt = xyz_read_entries(replica, type, &reader, sequence, xyz_max_depth(context), &chain);
    if (receipt != FLAGPACK_ACCEPTED) {
        xyz_release(replica, &chain);
        if (receipt != FLAGPACK_UNKNOWN_BASELINE) xyz_report(&fault, type->name, NULL, context);
        return receipt;
    }
    for (int age = 32; age >= lead; age--) replica->digests[age] = replica->digests[age - lead];
    uint32_t digest = UINT32_C(0x811c9dc5);
    for (size_t i = 0; i < length; i++) digest = (digest ^ reader.input[i]) * UINT32_C(0x1000193);
    replica->digests[0] = digest;
    replica->accepted = (lead < 33 ? replica->accepted << lead : 0) | 1;
    replica->newest = sequence;
    xyz_apply_entries(replica, type, &reader, chain, listener, user);
    if (replica->kept > replica->max_kept) {
        for (size_t i = 0; i < replica->count; i++) xyz_release(replica, &replica->shown[i]->next);
        replica->kept = 0;
    }
    return FLAGPACK_ACCEPTED;
}
