// @helper charge: fail_with
/** Counts `bytes` against `max_alloc`. */
XYZ_HOT bool xyz_charge(XyzCursor *reader, size_t bytes) {
    if (bytes > reader->budget) {
        const char *cause =
            "needs %b of memory, %u left under the limit; raise it with `max_alloc`";
        return xyz_fail_with(reader, FLAGPACK_ALLOC_LIMIT, cause, bytes, reader->budget);
    }
    reader->budget -= bytes;
    return true;
}

// @helper NO_MEMORY
static const char XYZ_NO_MEMORY[] = "needs %b of memory, %u left in the context; give it more";

// @helper allocate: fail_with, product, NO_MEMORY
/** Zeroed room for `count` values in the cursor's memory. It is NULL for none, or on failure. */
static inline void *xyz_allocate(XyzCursor *cursor, size_t count, size_t size) {
    if (count == 0) return NULL;
    /* A type's alignment divides its size, and nothing here needs more than 8. */
    size_t alignment = (size | 8) & (0 - (size | 8));
    size_t padding = (size_t)(0 - ((uintptr_t)cursor->memory + cursor->used)) & (alignment - 1);
    size_t bytes = xyz_product(count, size);
    size_t left = cursor->capacity - cursor->used;
    if (!cursor->memory || padding > left || bytes > left - padding) {
        size_t usable = left > padding ? left - padding : 0;
        xyz_fail_with(cursor, FLAGPACK_ALLOC_LIMIT, XYZ_NO_MEMORY, bytes, usable);
        return NULL;
    }
    uint8_t *start = cursor->memory + cursor->used + padding;
    cursor->used += padding + bytes;
    return memset(start, 0, bytes);
}

// @helper grow: product, allocate
/**
 * The `count` values at `items`, with room for one more, or NULL on failure. They grow in place
 * while nothing follows them, and otherwise move to twice the room.
 */
static inline void *xyz_grow(
    XyzCursor *reader, void *items, size_t count, size_t *room, size_t size
) {
    if (count < *room) return items;
    bool is_last = count > 0 && (uint8_t *)items + count * size == reader->memory + reader->used;
    *room = is_last || count == 0 ? count + 1 : xyz_product(count, 2);
    void *fresh = xyz_allocate(reader, is_last ? 1 : *room, size);
    if (!fresh || count == 0) return fresh;
    return is_last ? items : memcpy(fresh, items, count * size);
}

// @helper duplicate: allocate
/** A copy of the `count` values at `items`. It is NULL for none, or on failure. */
static inline void *xyz_duplicate(XyzCursor *cursor, const void *items, size_t count, size_t size) {
    void *copy = xyz_allocate(cursor, count, size);
    return copy ? memcpy(copy, items, count * size) : NULL;
}

// @helper copy_bytes: duplicate
static inline bool xyz_copy_bytes(XyzCursor *cursor, FlagpackBytes bytes, FlagpackBytes *copy) {
    *copy = flagpack_bytes(xyz_duplicate(cursor, bytes.data, bytes.length, 1), bytes.length);
    return copy->data || bytes.length == 0;
}

// @helper copy_text: text, allocate
static inline bool xyz_copy_text(XyzCursor *cursor, FlagpackText text, FlagpackText *copy) {
    *copy = xyz_text("", 0);
    if (text.length == 0) return true;
    void *data = xyz_allocate(cursor, text.length + 1, 1);
    if (!data) return false;
    *copy = xyz_text((const char *)memcpy(data, text.data, text.length), text.length);
    return true;
}
