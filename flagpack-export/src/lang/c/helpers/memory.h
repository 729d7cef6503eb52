// @helper charge: report
/** Counts `bytes` against `max_alloc`. */
static inline void xyz_charge(XyzCursor *reader, size_t bytes) {
    if (bytes > reader->budget) {
        const char *cause =
            "needs %b of memory, %u left under the limit; raise it with `max_alloc`";
        xyz_report(reader, FLAGPACK_ALLOC_LIMIT, cause, bytes, reader->budget);
        return;
    }
    reader->budget -= bytes;
}

// @helper allocate: report, product
/** Zeroed room for `count` values in the context's memory. It is NULL for none, or on failure. */
static inline void *xyz_allocate(XyzCursor *reader, size_t count, size_t size) {
    if (reader->failed || count == 0) return NULL;
    /* A type's alignment divides its size, and nothing here needs more than 8. */
    size_t alignment = (size | 8) & (0 - (size | 8));
    size_t padding = (size_t)(0 - ((uintptr_t)reader->memory + reader->used)) & (alignment - 1);
    size_t bytes = xyz_product(count, size);
    size_t left = reader->capacity - reader->used;
    if (!reader->memory || padding > left || bytes > left - padding) {
        const char *cause = "needs %b of memory, %u left in the context; give it more";
        size_t usable = left > padding ? left - padding : 0;
        xyz_report(reader, FLAGPACK_ALLOC_LIMIT, cause, bytes, usable);
        return NULL;
    }
    uint8_t *start = reader->memory + reader->used + padding;
    reader->used += padding + bytes;
    return memset(start, 0, bytes);
}

// @helper grow: product, allocate
/**
 * The `count` values at `items`, with room for one more. They grow in place while nothing follows
 * them, and otherwise move to twice the room.
 */
static inline void *xyz_grow(
    XyzCursor *reader, void *items, size_t count, size_t *room, size_t size
) {
    if (count < *room) return items;
    bool is_last = count > 0 && (uint8_t *)items + count * size == reader->memory + reader->used;
    *room = is_last || count == 0 ? count + 1 : xyz_product(count, 2);
    void *fresh = xyz_allocate(reader, is_last ? 1 : *room, size);
    if (is_last || !fresh) return items;
    return count > 0 ? memcpy(fresh, items, count * size) : fresh;
}

// @helper copy_bytes: allocate
static inline FlagpackBytes xyz_copy_bytes(XyzCursor *reader, FlagpackBytes bytes) {
    void *copy = xyz_allocate(reader, bytes.length, 1);
    if (!copy) return flagpack_bytes(NULL, 0);
    return flagpack_bytes(memcpy(copy, bytes.data, bytes.length), bytes.length);
}

// @helper copy_text: text, allocate
static inline FlagpackText xyz_copy_text(XyzCursor *reader, FlagpackText text) {
    void *copy = text.length > 0 ? xyz_allocate(reader, text.length + 1, 1) : NULL;
    if (!copy) return flagpack_text("");
    return xyz_text((const char *)memcpy(copy, text.data, text.length), text.length);
}
