// @helper writer: cursor
XYZ_HOT XyzCursor xyz_writer(void *out, size_t capacity, XyzFault *fault) {
    XyzCursor writer = xyz_cursor(out ? capacity : SIZE_MAX, fault);
    writer.output = (uint8_t *)out;
    return writer;
}

// @helper end_encode: clear_error
XYZ_HOT FlagpackStatus xyz_end_encode(
    const XyzCursor *writer, size_t *length, FlagpackContext *context
) {
    if (length) *length = writer->position;
    xyz_clear_error(context);
    return FLAGPACK_OK;
}

// @helper reserve: fail_with, remaining
/** Moves past the next `length` bytes, for the caller to fill unless they are only counted. */
XYZ_HOT bool xyz_reserve(XyzCursor *writer, size_t length) {
    size_t left = xyz_remaining(writer);
    if (length > left) {
        FlagpackStatus status = writer->ended ? FLAGPACK_BAD_LENGTH : FLAGPACK_BUFFER_FULL;
        const char *cause = writer->ended ? "nothing may be written after a field with `len = rest`"
                                          : "needs %b, %u left in the output";
        return xyz_fail_with(writer, status, cause, length, left);
    }
    writer->position += length;
    return true;
}

// @helper end_output
/** Refuses all further bytes, as a field with `len = rest` does. */
XYZ_HOT void xyz_end_output(XyzCursor *writer) {
    writer->ended = true;
    writer->end = writer->position;
}

// @helper write_u8: reserve
XYZ_HOT bool xyz_write_u8(XyzCursor *writer, uint8_t value) {
    if (!xyz_reserve(writer, 1)) return false;
    if (writer->output) writer->output[writer->position - 1] = value;
    return true;
}

// @helper write_u16: reserve
XYZ_HOT bool xyz_write_u16(XyzCursor *writer, uint16_t value) {
    if (!xyz_reserve(writer, 2)) return false;
    if (writer->output) {
        uint8_t *at = writer->output + (writer->position - 2);
        at[0] = (uint8_t)value;
        at[1] = (uint8_t)(value >> 8);
    }
    return true;
}

// @helper write_u32: reserve
XYZ_HOT bool xyz_write_u32(XyzCursor *writer, uint32_t value) {
    if (!xyz_reserve(writer, 4)) return false;
    if (writer->output) {
        uint8_t *at = writer->output + (writer->position - 4);
        at[0] = (uint8_t)value;
        at[1] = (uint8_t)(value >> 8);
        at[2] = (uint8_t)(value >> 16);
        at[3] = (uint8_t)(value >> 24);
    }
    return true;
}

// @helper write_u64: reserve
XYZ_HOT bool xyz_write_u64(XyzCursor *writer, uint64_t value) {
    if (!xyz_reserve(writer, 8)) return false;
    if (writer->output) {
        uint8_t *at = writer->output + (writer->position - 8);
        at[0] = (uint8_t)value;
        at[1] = (uint8_t)(value >> 8);
        at[2] = (uint8_t)(value >> 16);
        at[3] = (uint8_t)(value >> 24);
        at[4] = (uint8_t)(value >> 32);
        at[5] = (uint8_t)(value >> 40);
        at[6] = (uint8_t)(value >> 48);
        at[7] = (uint8_t)(value >> 56);
    }
    return true;
}

// @helper write_u16_be: reserve
XYZ_HOT bool xyz_write_u16_be(XyzCursor *writer, uint16_t value) {
    if (!xyz_reserve(writer, 2)) return false;
    if (writer->output) {
        uint8_t *at = writer->output + (writer->position - 2);
        at[0] = (uint8_t)(value >> 8);
        at[1] = (uint8_t)value;
    }
    return true;
}

// @helper write_u32_be: reserve
XYZ_HOT bool xyz_write_u32_be(XyzCursor *writer, uint32_t value) {
    if (!xyz_reserve(writer, 4)) return false;
    if (writer->output) {
        uint8_t *at = writer->output + (writer->position - 4);
        at[0] = (uint8_t)(value >> 24);
        at[1] = (uint8_t)(value >> 16);
        at[2] = (uint8_t)(value >> 8);
        at[3] = (uint8_t)value;
    }
    return true;
}

// @helper write_u64_be: reserve
XYZ_HOT bool xyz_write_u64_be(XyzCursor *writer, uint64_t value) {
    if (!xyz_reserve(writer, 8)) return false;
    if (writer->output) {
        uint8_t *at = writer->output + (writer->position - 8);
        at[0] = (uint8_t)(value >> 56);
        at[1] = (uint8_t)(value >> 48);
        at[2] = (uint8_t)(value >> 40);
        at[3] = (uint8_t)(value >> 32);
        at[4] = (uint8_t)(value >> 24);
        at[5] = (uint8_t)(value >> 16);
        at[6] = (uint8_t)(value >> 8);
        at[7] = (uint8_t)value;
    }
    return true;
}

// @helper write_uint: reserve
/** An integer of any width up to 8. */
XYZ_HOT bool xyz_write_uint(XyzCursor *writer, uint64_t value, size_t width, bool big_endian) {
    if (!xyz_reserve(writer, width)) return false;
    if (writer->output) {
        uint8_t *at = writer->output + (writer->position - width);
        for (size_t i = 0; i < width; i++) {
            at[big_endian ? width - 1 - i : i] = (uint8_t)(value >> (8 * i));
        }
    }
    return true;
}

// @helper varint_width
XYZ_HOT size_t xyz_varint_width(uint64_t value) {
    size_t width = 1;
    for (; value >= 0x80; value >>= 7) width++;
    return width;
}

// @helper write_varint: reserve, varint_width
static inline bool xyz_write_varint(XyzCursor *writer, uint64_t value) {
    size_t width = xyz_varint_width(value);
    if (!xyz_reserve(writer, width)) return false;
    if (writer->output) {
        uint8_t *at = writer->output + (writer->position - width);
        for (; value >= 0x80; value >>= 7) *at++ = (uint8_t)(value | 0x80);
        *at = (uint8_t)value;
    }
    return true;
}

// @helper write_zigzag: write_varint
static inline bool xyz_write_zigzag(XyzCursor *writer, int64_t value) {
    uint64_t doubled = (uint64_t)value << 1;
    return xyz_write_varint(writer, value < 0 ? ~doubled : doubled);
}

// @helper write_bytes: reserve
static inline bool xyz_write_bytes(XyzCursor *writer, FlagpackBytes bytes) {
    if (!xyz_reserve(writer, bytes.length)) return false;
    if (writer->output && bytes.length > 0) {
        memcpy(writer->output + (writer->position - bytes.length), bytes.data, bytes.length);
    }
    return true;
}

// @helper write_text: utf8, check_utf8, write_bytes
static inline bool xyz_write_text(XyzCursor *writer, FlagpackText text) {
    return xyz_check_utf8(writer, xyz_utf8(text)) && xyz_write_bytes(writer, xyz_utf8(text));
}

// @helper check_length: fail_with
/** Refuses a length that a prefix of `width` bytes, at most 4, cannot hold. */
XYZ_HOT bool xyz_check_length(const XyzCursor *writer, uint64_t length, size_t width) {
    const char *cause = "length %u is too long for a u%u prefix";
    return length >> (8 * width) == 0 ||
        xyz_fail_with(writer, FLAGPACK_BAD_LENGTH, cause, length, 8 * width);
}

// @helper write_length: write_uint, check_length
XYZ_HOT bool xyz_write_length(XyzCursor *writer, size_t length, size_t width, bool big_endian) {
    return xyz_check_length(writer, length, width) &&
        xyz_write_uint(writer, length, width, big_endian);
}

// @helper begin_frame: reserve
/** Leaves `width` bytes for the length of what follows, which begins at `start`. */
XYZ_HOT bool xyz_begin_frame(XyzCursor *writer, size_t width, size_t *start) {
    *start = writer->position + width;
    return xyz_reserve(writer, width);
}

// @helper reopen
/** A length prefix bounds a field with `len = rest`, so more may follow what it measures. */
XYZ_HOT void xyz_reopen(XyzCursor *writer) {
    writer->ended = false;
    writer->end = writer->output_size;
}

// @helper end_frame: write_uint, check_length, reopen
static inline bool xyz_end_frame(XyzCursor *writer, size_t start, size_t width, bool big_endian) {
    size_t length = writer->position - start;
    if (!xyz_check_length(writer, length, width)) return false;
    xyz_reopen(writer);
    XyzCursor prefix = *writer;
    prefix.position = start - width;
    return xyz_write_uint(&prefix, length, width, big_endian);
}

// @helper end_varint_frame: reserve, varint_width, write_varint, reopen
/** One byte was left for the length, so the contents move up if it takes more. */
static inline bool xyz_end_varint_frame(XyzCursor *writer, size_t start) {
    size_t length = writer->position - start;
    size_t extra = xyz_varint_width(length) - 1;
    xyz_reopen(writer);
    if (!xyz_reserve(writer, extra)) return false;
    if (writer->output && extra > 0) {
        memmove(writer->output + start + extra, writer->output + start, length);
    }
    XyzCursor prefix = *writer;
    prefix.position = start - 1;
    return xyz_write_varint(&prefix, length);
}

// @helper fill_prefix: write_uint, reopen
/** Puts a number that fits in the `width` bytes before `start`. */
XYZ_HOT void xyz_fill_prefix(
    XyzCursor *writer, size_t start, size_t number, size_t width, bool big_endian
) {
    xyz_reopen(writer);
    XyzCursor prefix = *writer;
    prefix.position = start - width;
    xyz_write_uint(&prefix, number, width, big_endian);
}

// @helper widen_prefix: reserve, reopen
/** Moves the bytes from `start` on up by `extra`. */
static inline bool xyz_widen_prefix(XyzCursor *writer, size_t start, size_t extra) {
    size_t length = writer->position - start;
    xyz_reopen(writer);
    if (!xyz_reserve(writer, extra)) return false;
    if (writer->output) memmove(writer->output + start + extra, writer->output + start, length);
    return true;
}

// @helper written_at
/** A byte of the output. If the bytes are only counted, it is a number that no byte equals. */
XYZ_HOT uint32_t xyz_written_at(const XyzCursor *writer, size_t position) {
    return writer->output ? (uint32_t)writer->output[position] : UINT32_C(256);
}
