// @helper Synced
/** What a sender and a receiver need to know of their type. A NULL `base` means the full form. */
typedef struct XyzSynced {
    const char *name;
    size_t size;
    const void *default_value;
    bool (*write)(XyzCursor *writer, const void *base, const void *value, size_t depth);
    bool (*read)(XyzCursor *reader, const void *base, size_t depth, void *result);
    /** Points a value at its own copies of its strings, lists and boxes. NULL if it has none. */
    bool (*own)(XyzCursor *cursor, void *value);
} XyzSynced;

// @helper packet
/** A packet starts with its sequence number, and how many packets earlier its baseline was. */
#define XYZ_HEADER_LENGTH 5
/** Follows the header of a packet that holds a full form, whose baseline was never sent. */
#define XYZ_FULL_MARKER "\377FULL\376\000\375"
#define XYZ_MARKER_LENGTH 8

// @helper packet
static inline bool xyz_is_marked(const void *packet, size_t length) {
    if (length < XYZ_HEADER_LENGTH + XYZ_MARKER_LENGTH) return false;
    const uint8_t *body = (const uint8_t *)packet + XYZ_HEADER_LENGTH;
    return memcmp(body, XYZ_FULL_MARKER, XYZ_MARKER_LENGTH) == 0;
}

// @helper history
/** A slot has this in its first 16 bytes, then the state, and then what the state points to. */
typedef struct XyzEntry {
    uint32_t sequence;
    /** What a receiver counts the state as, against `max_alloc`. */
    size_t cost;
} XyzEntry;

// @helper history
#define XYZ_ENTRY_SIZE 16

// @helper history
/** The slot `index` places after that of the oldest state. */
static inline uint8_t *xyz_slot(const FlagpackHistory *history, size_t index) {
    return history->slots + (history->oldest + index) % (history->span + 1) * history->stride;
}

// @helper history
static inline XyzEntry xyz_entry(const FlagpackHistory *history, size_t index) {
    XyzEntry entry;
    memcpy(&entry, xyz_slot(history, index), sizeof entry);
    return entry;
}

// @helper history
static inline void *xyz_state(const FlagpackHistory *history, size_t index) {
    return xyz_slot(history, index) + XYZ_ENTRY_SIZE;
}

// @helper history
/** Fails unless every slot has room for a state of `size` bytes. */
static inline FlagpackStatus xyz_init_history(
    FlagpackHistory *history, void *memory, size_t capacity, uint8_t states, size_t size
) {
    size_t padding = (size_t)(0 - (uintptr_t)memory) & 7;
    history->slots = NULL;
    history->oldest = history->count = 0;
    history->span = states > 0 ? states : 1;
    history->stride = capacity > padding ? (capacity - padding) / (history->span + 1) / 8 * 8 : 0;
    if (!memory || history->stride < XYZ_ENTRY_SIZE + size) return FLAGPACK_ALLOC_LIMIT;
    history->slots = (uint8_t *)memory + padding;
    return FLAGPACK_OK;
}

// @helper history
/** The index of the state with this sequence number, or `count` if it is not held. */
static inline size_t xyz_find(const FlagpackHistory *history, uint32_t sequence) {
    size_t index = 0;
    while (index < history->count && xyz_entry(history, index).sequence != sequence) index++;
    return index;
}

// @helper history
static inline void xyz_forget_oldest(FlagpackHistory *history, size_t count) {
    history->oldest = (history->oldest + count) % (history->span + 1);
    history->count -= count;
}

// @helper history: fail
/** Gives the cursor the memory of the spare slot, and returns the place for the state in it. */
static inline void *xyz_begin_state(
    const FlagpackHistory *history, XyzCursor *cursor, size_t size
) {
    if (!history->slots) {
        xyz_fail(cursor, FLAGPACK_ALLOC_LIMIT, "the history was given too little memory");
        return NULL;
    }
    uint8_t *state = (uint8_t *)xyz_state(history, history->count);
    cursor->memory = state + size;
    cursor->capacity = history->stride - XYZ_ENTRY_SIZE - size;
    cursor->used = 0;
    return state;
}

// @helper history: NO_MEMORY
/** Whether the fault is that the slot was full. If so, it rewords the fault. */
static inline bool xyz_is_slot_full(XyzFault *fault) {
    if (fault->cause != XYZ_NO_MEMORY) return false;
    fault->cause = "needs %b of memory, %u left for one state; give the history more";
    return true;
}

// @helper history
/** Keeps the state in the spare slot, and forgets those too old for any later packet to name. */
static inline void xyz_keep_state(FlagpackHistory *history, uint32_t sequence, size_t cost) {
    XyzEntry entry = {sequence, cost};
    memcpy(xyz_slot(history, history->count), &entry, sizeof entry);
    while (history->count > 0 && sequence - xyz_entry(history, 0).sequence >= history->span) {
        xyz_forget_oldest(history, 1);
    }
    history->count++;
}
