/* Every flagpack header with a sender and a receiver has this part. */
#ifndef FLAGPACK_SYNC_1
#define FLAGPACK_SYNC_1

/** What a receiver did with a packet. Acknowledge only one that it accepted, which is zero. */
typedef enum FlagpackReceipt {
    FLAGPACK_ACCEPTED = 0,
    /** It was accepted before. A copy that comes 128 or more packets late counts as stale. */
    FLAGPACK_DUPLICATE,
    /** A newer packet has been accepted. */
    FLAGPACK_STALE,
    /** It is a delta against a state that the receiver does not hold. */
    FLAGPACK_UNKNOWN_BASELINE,
    /** It does not decode. The context's error says why. */
    FLAGPACK_INVALID,
    /** Its state is larger than the receiver's memory allows. The context's error says where. */
    FLAGPACK_NO_ROOM
} FlagpackReceipt;

/**
 * The bytes that a sender or a receiver needs for a history of `states` values of the type `T`,
 * where the strings, lists and boxes of one value take up to `extra` bytes.
 */
#define FLAGPACK_HISTORY_SIZE(T, states, extra) \
    (((size_t)((states) > 0 ? (states) : 1) + 1) * ((sizeof(T) + (extra) + 23) / 8 * 8) + 7)

/** The states that may yet serve as a baseline, in a ring of equal slots. It is private. */
typedef struct FlagpackHistory {
    uint8_t *slots;
    size_t stride;
    /** The most states that are kept. There is one slot more, to build the next in. */
    size_t span;
    size_t oldest;
    size_t count;
} FlagpackHistory;

/** The private state of a sender. */
typedef struct FlagpackSending {
    FlagpackHistory history;
    uint32_t next;
    uint32_t acknowledged;
    bool has_acknowledged;
} FlagpackSending;

/** The private state of a receiver. */
typedef struct FlagpackReceiving {
    FlagpackHistory history;
    /** Bit `n` of the 128 is set if the packet `n` before the newest was accepted. */
    uint64_t accepted[2];
} FlagpackReceiving;

#endif
