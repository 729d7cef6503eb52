/**
 * A place in the input or the output.
 *
 * A function that takes one returns false if it fails. A helper then leaves the position as it
 * was, and each caller on the way out says which part of its value it was at.
 */
typedef struct XyzCursor {
    const uint8_t *input;
    /** NULL if the bytes are only counted. */
    uint8_t *output;
    size_t position;
    size_t end;
    XyzFault *fault;
    bool strict;
    /** Whether a field with `len = rest` has been written. `end` is then the position. */
    bool ended;
    size_t output_size;
    /** How many length prefixes are around the position. */
    size_t bounds;
    /** What is left of `max_alloc`. */
    size_t budget;
    uint8_t *memory;
    size_t capacity;
    size_t used;
    // @if context
    /** The caller's value for `context` in a condition, or NULL. */
    const int64_t *wire_context;
} XyzCursor;

// @helper cursor
XYZ_HOT XyzCursor xyz_cursor(size_t end, XyzFault *fault) {
    // @if context: , NULL
    XyzCursor cursor = {NULL, NULL, 0, end, fault, false, false, end, 0, 0, NULL, 0, 0, NULL};
    return cursor;
}

// @helper max_depth
XYZ_HOT size_t xyz_max_depth(const FlagpackContext *context) {
    return context ? context->max_depth : 100;
}

// @helper remaining
XYZ_HOT size_t xyz_remaining(const XyzCursor *cursor) {
    return cursor->end - cursor->position;
}

// @helper fail_with: record
/** Fails at the position, with `a` and `b` in the format of the cause. */
XYZ_HOT bool xyz_fail_with(
    const XyzCursor *cursor, FlagpackStatus status, const char *cause, uint64_t a, uint64_t b
) {
    xyz_record(cursor->fault, cursor->position, status, cause, a, b);
    return false;
}

// @helper fail: fail_with
XYZ_HOT bool xyz_fail(const XyzCursor *cursor, FlagpackStatus status, const char *cause) {
    return xyz_fail_with(cursor, status, cause, 0, 0);
}

// @helper refuse: fail
/** Fails on a form that only `strict` rules out. */
XYZ_HOT bool xyz_refuse(const XyzCursor *reader, const char *cause) {
    return xyz_fail(reader, FLAGPACK_NON_CANONICAL, cause);
}

// @helper AT: locate
/** Says which part of the value a failure is in, and is false. */
#define XYZ_AT(cursor, ...) (xyz_locate((cursor)->fault, __VA_ARGS__), false)

// @helper FROM: AT
/** The same, for a part that began at the offset `start`. */
#define XYZ_FROM(cursor, start, ...) \
    ((cursor)->fault->offset = (start), XYZ_AT(cursor, __VA_ARGS__))

// @helper check_depth: fail
XYZ_HOT bool xyz_check_depth(const XyzCursor *cursor, size_t levels, size_t needed) {
    const char *cause = "nested too deeply; raise the limit with `max_depth`";
    return levels >= needed || xyz_fail(cursor, FLAGPACK_DEPTH_LIMIT, cause);
}
