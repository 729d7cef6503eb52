// @helper max_alloc: size
XYZ_HOT size_t xyz_max_alloc(const FlagpackContext *context) {
    return context ? context->max_alloc : xyz_size(UINT32_C(64) << 20);
}

// @helper reader: cursor, max_alloc
XYZ_HOT XyzCursor xyz_reader(
    const void *bytes, size_t length, XyzFault *fault, const FlagpackContext *context
) {
    XyzCursor reader = xyz_cursor(length, fault);
    reader.input = (const uint8_t *)bytes;
    reader.budget = xyz_max_alloc(context);
    if (context) {
        reader.strict = context->strict;
        reader.memory = (uint8_t *)context->memory;
        reader.capacity = context->capacity;
        reader.used = context->used < context->capacity ? context->used : context->capacity;
    }
    return reader;
}

// @helper check_end: fail_with, remaining
XYZ_HOT bool xyz_check_end(const XyzCursor *reader) {
    size_t extra = xyz_remaining(reader);
    const char *cause = "%b trailing after the value";
    return extra == 0 || xyz_fail_with(reader, FLAGPACK_TRAILING_BYTES, cause, extra, 0);
}

// @helper end_decode: clear_error, check_end
/** With nowhere to put its length, a decode must have read everything. */
XYZ_HOT bool xyz_end_decode(const XyzCursor *reader, size_t *taken, FlagpackContext *context) {
    if (!taken && !xyz_check_end(reader)) return false;
    if (taken) *taken = reader->position;
    if (context) context->used = reader->used;
    xyz_clear_error(context);
    return true;
}

// @helper need: fail_with, remaining
/** Fails unless `length` more bytes can be read. */
XYZ_HOT bool xyz_need(const XyzCursor *reader, size_t length) {
    size_t left = xyz_remaining(reader);
    if (length <= left) return true;
    bool is_open = reader->bounds == 0;
    const char *cause = is_open ? "needs %b, %u left" : "needs %b, %u left of the enclosing length";
    FlagpackStatus status = is_open ? FLAGPACK_TRUNCATED : FLAGPACK_BAD_LENGTH;
    return xyz_fail_with(reader, status, cause, length, left);
}

// @helper claim: product, charge, need
/** Checks a count against `max_alloc` and the input, given the least that one element takes. */
XYZ_HOT bool xyz_claim(XyzCursor *reader, size_t count, size_t memory, size_t wire) {
    return xyz_charge(reader, xyz_product(count, memory)) &&
        xyz_need(reader, xyz_product(count, wire));
}

// @helper begin_window
/** Ends the input after `length` bytes, which are there, and returns the old end. */
XYZ_HOT size_t xyz_begin_window(XyzCursor *reader, size_t length) {
    size_t outer = reader->end;
    reader->end = reader->position + length;
    reader->bounds++;
    return outer;
}

// @helper end_window: check_end
XYZ_HOT bool xyz_end_window(XyzCursor *reader, size_t outer) {
    if (!xyz_check_end(reader)) return false;
    reader->end = outer;
    reader->bounds--;
    return true;
}

// @helper advance
/** Moves past `length` bytes. Like each read of a fixed width, it relies on an earlier check. */
XYZ_HOT const uint8_t *xyz_advance(XyzCursor *reader, size_t length) {
    const uint8_t *at = reader->input + reader->position;
    reader->position += length;
    return at;
}

// @helper read_u8: advance
XYZ_HOT uint8_t xyz_read_u8(XyzCursor *reader) {
    return *xyz_advance(reader, 1);
}

// @helper read_u16: advance
XYZ_HOT uint16_t xyz_read_u16(XyzCursor *reader) {
    const uint8_t *at = xyz_advance(reader, 2);
    return (uint16_t)((unsigned)at[0] | (unsigned)at[1] << 8);
}

// @helper read_u32: advance
XYZ_HOT uint32_t xyz_read_u32(XyzCursor *reader) {
    const uint8_t *at = xyz_advance(reader, 4);
    return (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

// @helper read_u64: read_u32
XYZ_HOT uint64_t xyz_read_u64(XyzCursor *reader) {
    uint64_t first = xyz_read_u32(reader);
    uint64_t second = xyz_read_u32(reader);
    return first | second << 32;
}

// @helper read_u16_be: advance
XYZ_HOT uint16_t xyz_read_u16_be(XyzCursor *reader) {
    const uint8_t *at = xyz_advance(reader, 2);
    return (uint16_t)((unsigned)at[0] << 8 | (unsigned)at[1]);
}

// @helper read_u32_be: advance
XYZ_HOT uint32_t xyz_read_u32_be(XyzCursor *reader) {
    const uint8_t *at = xyz_advance(reader, 4);
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | (uint32_t)at[3];
}

// @helper read_u64_be: read_u32_be
XYZ_HOT uint64_t xyz_read_u64_be(XyzCursor *reader) {
    uint64_t first = xyz_read_u32_be(reader);
    uint64_t second = xyz_read_u32_be(reader);
    return second | first << 32;
}

// @helper read_uint: advance
/** An integer of any width up to 8. */
XYZ_HOT uint64_t xyz_read_uint(XyzCursor *reader, size_t width, bool big_endian) {
    const uint8_t *at = xyz_advance(reader, width);
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++) value = value << 8 | at[big_endian ? i : width - 1 - i];
    return value;
}

// @helper read_varint: fail, refuse, need
static inline bool xyz_read_varint(XyzCursor *reader, uint64_t *result) {
    uint64_t value = 0;
    for (size_t i = 0; xyz_need(reader, i + 1); i++) {
        uint64_t next = reader->input[reader->position + i];
        if (i == 9 && next > 1) {
            return xyz_fail(reader, FLAGPACK_OUT_OF_RANGE, "the varint is too long for its type");
        }
        if (reader->strict && i > 0 && next == 0) {
            return xyz_refuse(reader, "strict decoding refuses a padded varint");
        }
        value |= (next & 0x7f) << (7 * i);
        if (next < 0x80) {
            reader->position += i + 1;
            *result = value;
            return true;
        }
    }
    return false;
}

// @helper read_zigzag: read_varint
static inline bool xyz_read_zigzag(XyzCursor *reader, int64_t *result) {
    uint64_t value = 0;
    if (!xyz_read_varint(reader, &value)) return false;
    *result = (value & 1) ? -(int64_t)(value >> 1) - 1 : (int64_t)(value >> 1);
    return true;
}

// @helper read_length: size, need, read_uint
XYZ_HOT bool xyz_read_length(XyzCursor *reader, size_t width, bool big_endian, size_t *result) {
    if (!xyz_need(reader, width)) return false;
    *result = xyz_size(xyz_read_uint(reader, width, big_endian));
    return true;
}

// @helper read_varint_length: size, read_varint
XYZ_HOT bool xyz_read_varint_length(XyzCursor *reader, size_t *result) {
    uint64_t value = 0;
    if (!xyz_read_varint(reader, &value)) return false;
    *result = xyz_size(value);
    return true;
}

// @helper read_bool: fail_with, need
XYZ_HOT bool xyz_read_bool(XyzCursor *reader, bool *result) {
    if (!xyz_need(reader, 1)) return false;
    uint8_t value = reader->input[reader->position];
    if (value > 1) {
        const char *cause = "expected 0 or 1 for a bool or an option, found %u";
        return xyz_fail_with(reader, FLAGPACK_BAD_BOOL, cause, value, 0);
    }
    reader->position++;
    *result = value == 1;
    return true;
}

// @helper peek
/** The next `length` bytes, where they are in the input. */
XYZ_HOT FlagpackBytes xyz_peek(const XyzCursor *reader, size_t length) {
    return flagpack_bytes(length > 0 ? reader->input + reader->position : NULL, length);
}

// @helper read_bytes: copy_bytes, need, peek
static inline bool xyz_read_bytes(XyzCursor *reader, size_t length, FlagpackBytes *result) {
    if (!xyz_need(reader, length)) return false;
    if (!xyz_copy_bytes(reader, xyz_peek(reader, length), result)) return false;
    reader->position += length;
    return true;
}

// @helper read_text: text, check_utf8, copy_text, need, peek
static inline bool xyz_read_text(XyzCursor *reader, size_t length, FlagpackText *result) {
    if (!xyz_need(reader, length)) return false;
    FlagpackBytes bytes = xyz_peek(reader, length);
    if (!xyz_check_utf8(reader, bytes)) return false;
    if (!xyz_copy_text(reader, xyz_text((const char *)bytes.data, length), result)) return false;
    reader->position += length;
    return true;
}

// @helper find_nul: fail, fail_with, remaining
/** Counts the bytes before a zero. */
static inline bool xyz_find_nul(const XyzCursor *reader, size_t most, size_t *result) {
    size_t left = xyz_remaining(reader);
    for (size_t length = 0; length < left && length <= most; length++) {
        if (reader->input[reader->position + length] == 0) {
            *result = length;
            return true;
        }
    }
    if (left > most) {
        const char *cause = "the length is over the max of %u";
        return xyz_fail_with(reader, FLAGPACK_BAD_LENGTH, cause, most, 0);
    }
    FlagpackStatus status = reader->bounds == 0 ? FLAGPACK_TRUNCATED : FLAGPACK_BAD_LENGTH;
    return xyz_fail(reader, status, "the input ends before the terminating zero");
}

// @helper magic: fail_with, remaining, need
static inline bool xyz_magic(XyzCursor *reader, FlagpackBytes magic) {
    for (size_t i = 0; i < magic.length && i < xyz_remaining(reader); i++) {
        if (reader->input[reader->position + i] != magic.data[i]) {
            const char *cause = "expected %u as byte %u of the magic";
            return xyz_fail_with(reader, FLAGPACK_BAD_MAGIC, cause, magic.data[i], i);
        }
    }
    if (!xyz_need(reader, magic.length)) return false;
    reader->position += magic.length;
    return true;
}

// @helper lowest_bit
XYZ_COLD size_t xyz_lowest_bit(uint64_t bits) {
    size_t bit = 0;
    while ((bits >> bit & 1) == 0) bit++;
    return bit;
}

// @helper check_word: fail_with, lowest_bit
XYZ_HOT bool xyz_check_word(
    const XyzCursor *reader, uint64_t word, uint64_t claimed, uint64_t always
) {
    uint64_t unclaimed = word & ~claimed, missing = always & ~word;
    if (unclaimed) {
        const char *cause = "bit %u of the flags is set, but no field claims it";
        return xyz_fail_with(reader, FLAGPACK_UNCLAIMED_BIT, cause, xyz_lowest_bit(unclaimed), 0);
    }
    if (missing) {
        const char *cause = "bit %u of the flags is clear, but must always be set";
        return xyz_fail_with(reader, FLAGPACK_MISSING_BIT, cause, xyz_lowest_bit(missing), 0);
    }
    return true;
}
