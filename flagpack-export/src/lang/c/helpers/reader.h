// @helper begin_decode: begin
static inline void xyz_begin_decode(
    XyzCursor *reader, const char *root, const void *bytes, size_t length, FlagpackContext *context
) {
    xyz_begin(reader, root, context);
    reader->input = (const uint8_t *)bytes;
    reader->end = length;
    if (context) {
        reader->strict = context->strict;
        reader->memory = (uint8_t *)context->memory;
        reader->capacity = context->capacity;
        reader->used = context->used < context->capacity ? context->used : context->capacity;
    }
}

// @helper refuse_trailing: fail_with, remaining
static inline void xyz_refuse_trailing(XyzCursor *reader) {
    size_t extra = xyz_remaining(reader);
    if (extra > 0) {
        xyz_fail_with(reader, FLAGPACK_TRAILING_BYTES, "%b trailing after the value", extra);
    }
}

// @helper end_decode: mark, refuse_trailing
/** With nowhere to put its length, a decode must have read everything. */
static inline FlagpackStatus xyz_end_decode(XyzCursor *reader, size_t *taken) {
    if (!taken) {
        xyz_mark(reader);
        xyz_refuse_trailing(reader);
    }
    if (taken) *taken = reader->failed ? 0 : reader->position;
    if (reader->context && !reader->failed) reader->context->used = reader->used;
    return reader->failed;
}

// @helper need: report, remaining
/** Whether `length` more bytes can be read. */
static inline bool xyz_need(XyzCursor *reader, size_t length) {
    size_t left = xyz_remaining(reader);
    if (length <= left) return !reader->failed;
    if (reader->bounds == 0) {
        xyz_report(reader, FLAGPACK_TRUNCATED, "needs %b, %u left", length, left);
    } else {
        const char *cause = "needs %b, %u left of the enclosing length";
        xyz_report(reader, FLAGPACK_BAD_LENGTH, cause, length, left);
    }
    return false;
}

// @helper claim: product, charge, need
/** Checks a count against `max_alloc` and the input, given the least that one element takes. */
static inline void xyz_claim(XyzCursor *reader, size_t count, size_t memory, size_t wire) {
    xyz_charge(reader, xyz_product(count, memory));
    xyz_need(reader, xyz_product(count, wire));
}

// @helper begin_window
/** Ends the input after `length` bytes, which are there, and returns the old end. */
static inline size_t xyz_begin_window(XyzCursor *reader, size_t length) {
    size_t outer = reader->end;
    reader->end = reader->position + length;
    reader->bounds++;
    return outer;
}

// @helper end_window: refuse_trailing
static inline void xyz_end_window(XyzCursor *reader, size_t outer) {
    xyz_refuse_trailing(reader);
    reader->end = outer;
    reader->bounds--;
}

// @helper read_uint: need
static inline uint64_t xyz_read_uint(XyzCursor *reader, size_t width) {
    uint64_t value = 0;
    if (!xyz_need(reader, width)) return 0;
    for (size_t i = width; i > 0; i--) value = value << 8 | reader->input[reader->position + i - 1];
    reader->position += width;
    return value;
}

// @helper read_uint_be: need
static inline uint64_t xyz_read_uint_be(XyzCursor *reader, size_t width) {
    uint64_t value = 0;
    if (!xyz_need(reader, width)) return 0;
    for (size_t i = 0; i < width; i++) value = value << 8 | reader->input[reader->position + i];
    reader->position += width;
    return value;
}

// @helper read_int: signed, read_uint
static inline int64_t xyz_read_int(XyzCursor *reader, size_t width) {
    return xyz_signed(xyz_read_uint(reader, width), width);
}

// @helper read_int_be: signed, read_uint_be
static inline int64_t xyz_read_int_be(XyzCursor *reader, size_t width) {
    return xyz_signed(xyz_read_uint_be(reader, width), width);
}

// @helper read_varint: fail, read_uint
static inline uint64_t xyz_read_varint(XyzCursor *reader) {
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint64_t next = xyz_read_uint(reader, 1);
        if (shift == 63 && next > 1) {
            xyz_fail(reader, FLAGPACK_OUT_OF_RANGE, "the varint is too long for its type");
        } else if (reader->strict && shift > 0 && next == 0) {
            xyz_fail(reader, FLAGPACK_NON_CANONICAL, "strict decoding refuses a padded varint");
        }
        if (reader->failed) return 0;
        value |= (next & 0x7f) << shift;
        if (next < 0x80) return value;
    }
}

// @helper read_zigzag: read_varint
static inline int64_t xyz_read_zigzag(XyzCursor *reader) {
    uint64_t value = xyz_read_varint(reader);
    return (value & 1) ? -(int64_t)(value >> 1) - 1 : (int64_t)(value >> 1);
}

// @helper read_bool: fail_with, read_uint
static inline bool xyz_read_bool(XyzCursor *reader) {
    uint64_t value = xyz_read_uint(reader, 1);
    if (value > 1) {
        const char *cause = "expected 0 or 1 for a bool or an option, found %u";
        xyz_fail_with(reader, FLAGPACK_BAD_BOOL, cause, value);
    }
    return value == 1;
}

// @helper read_f32: f32_from_bits, read_uint
static inline float xyz_read_f32(XyzCursor *reader) {
    return xyz_f32_from_bits((uint32_t)xyz_read_uint(reader, 4));
}

// @helper read_f32_be: f32_from_bits, read_uint_be
static inline float xyz_read_f32_be(XyzCursor *reader) {
    return xyz_f32_from_bits((uint32_t)xyz_read_uint_be(reader, 4));
}

// @helper read_f64: f64_from_bits, read_uint
static inline double xyz_read_f64(XyzCursor *reader) {
    return xyz_f64_from_bits(xyz_read_uint(reader, 8));
}

// @helper read_f64_be: f64_from_bits, read_uint_be
static inline double xyz_read_f64_be(XyzCursor *reader) {
    return xyz_f64_from_bits(xyz_read_uint_be(reader, 8));
}

// @helper slice: need
/** The next `length` bytes, where they are in the input. */
static inline FlagpackBytes xyz_slice(XyzCursor *reader, size_t length) {
    if (length == 0 || !xyz_need(reader, length)) return flagpack_bytes(NULL, 0);
    reader->position += length;
    return flagpack_bytes(reader->input + (reader->position - length), length);
}

// @helper read_bytes: copy_bytes, slice
static inline FlagpackBytes xyz_read_bytes(XyzCursor *reader, size_t length) {
    return xyz_copy_bytes(reader, xyz_slice(reader, length));
}

// @helper read_text: text, check_utf8, copy_text, slice
static inline FlagpackText xyz_read_text(XyzCursor *reader, size_t length) {
    FlagpackBytes bytes = xyz_slice(reader, length);
    xyz_check_utf8(reader, bytes);
    return xyz_copy_text(reader, xyz_text((const char *)bytes.data, bytes.length));
}

// @helper find_nul: fail, fail_with, remaining
/** How many bytes come before a zero. */
static inline size_t xyz_find_nul(XyzCursor *reader, size_t most) {
    size_t left = xyz_remaining(reader);
    if (reader->failed) return 0;
    for (size_t length = 0; length < left && length <= most; length++) {
        if (reader->input[reader->position + length] == 0) return length;
    }
    if (left > most) {
        xyz_fail_with(reader, FLAGPACK_BAD_LENGTH, "the length is over the max of %u", most);
    } else {
        FlagpackStatus status = reader->bounds == 0 ? FLAGPACK_TRUNCATED : FLAGPACK_BAD_LENGTH;
        xyz_fail(reader, status, "the input ends before the terminating zero");
    }
    return 0;
}

// @helper magic: report, remaining, slice
static inline void xyz_magic(XyzCursor *reader, FlagpackBytes magic) {
    for (size_t i = 0; i < magic.length && i < xyz_remaining(reader); i++) {
        if (reader->input[reader->position + i] != magic.data[i]) {
            const char *cause = "expected %u as byte %u of the magic";
            xyz_report(reader, FLAGPACK_BAD_MAGIC, cause, magic.data[i], i);
        }
    }
    xyz_slice(reader, magic.length);
}

// @helper lowest_bit: is_set
static inline size_t xyz_lowest_bit(uint64_t bits) {
    size_t bit = 0;
    while (!xyz_is_set(bits, bit)) bit++;
    return bit;
}

// @helper check_word: fail_with, lowest_bit
static inline void xyz_check_word(
    XyzCursor *reader, uint64_t word, uint64_t claimed, uint64_t always
) {
    if (word & ~claimed) {
        const char *cause = "bit %u of the flags is set, but no field claims it";
        xyz_fail_with(reader, FLAGPACK_UNCLAIMED_BIT, cause, xyz_lowest_bit(word & ~claimed));
    } else if (always & ~word) {
        const char *cause = "bit %u of the flags is clear, but must always be set";
        xyz_fail_with(reader, FLAGPACK_MISSING_BIT, cause, xyz_lowest_bit(always & ~word));
    }
}
