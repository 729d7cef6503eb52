/* Every flagpack header with a replica has this part. */
#ifndef FLAGPACK_REPLICA_1
#define FLAGPACK_REPLICA_1

/** What a packet did to one entity. */
typedef enum FlagpackChange { FLAGPACK_ADDED, FLAGPACK_CHANGED, FLAGPACK_REMOVED } FlagpackChange;

/** Hears of a change. Cast `key` to the key's own type. It must not use the replica. */
typedef void FlagpackListener(void *user, FlagpackChange change, int64_t key);

/**
 * The bytes that a replica needs for `entities` of the type `T`, where the strings, lists and boxes
 * of one value take up to `extra` bytes. `kept` is how many older values an entity may have on
 * average, which is the packets in one round trip while it keeps changing.
 */
#define FLAGPACK_REPLICA_SIZE(T, entities, kept, extra) \
    ((size_t)(entities) * (8 + ((size_t)(kept) + 2) * ((sizeof(T) + (extra) + 55) / 8 * 8)) + 7)

/** One value of an entity. The value follows it, 48 bytes on. It is private. */
typedef struct FlagpackVersion {
    uint64_t code, sequence, baseline;
    /** The version before it, the next of its packet, or the next that is free. */
    struct FlagpackVersion *next;
    /** Where its entry ends in the packet. */
    size_t end;
} FlagpackVersion;

/** The state of a replica. Only `count` is public. */
typedef struct FlagpackReplica {
    size_t count, max_entities;
    /** The newest version of each entity, in the order of the codes of their keys. */
    FlagpackVersion **shown;
    FlagpackVersion *unused;
    size_t stride, kept, max_kept;
    /** Bit `n` of `accepted` and digest `n` are for the packet `n` before the newest. */
    uint64_t newest, accepted;
    uint32_t digests[33];
} FlagpackReplica;

#endif
