// @helper begin_encode: begin
static inline void xyz_begin_encode(
    XyzCursor *writer, const char *root, void *out, size_t capacity, FlagpackContext *context
) {
    xyz_begin(writer, root, context);
    writer->output = (uint8_t *)out;
    writer->end = out ? capacity : SIZE_MAX;
}

// @helper end_encode
static inline FlagpackStatus xyz_end_encode(const XyzCursor *writer, size_t *length) {
    if (length) *length = writer->failed ? 0 : writer->position;
    return writer->failed;
}

// @helper reserve: report, fail, remaining
/** Where the next `length` bytes go. It is NULL on failure, or if they are only counted. */
static inline uint8_t *xyz_reserve(XyzCursor *writer, size_t length) {
    size_t left = xyz_remaining(writer);
    if (writer->failed || length == 0) return NULL;
    if (writer->ended) {
        const char *cause = "nothing may be written after a field with `len = rest`";
        xyz_fail(writer, FLAGPACK_BAD_LENGTH, cause);
        return NULL;
    }
    if (length > left) {
        xyz_report(writer, FLAGPACK_BUFFER_FULL, "needs %b, %u left in the output", length, left);
        return NULL;
    }
    writer->position += length;
    return writer->output ? writer->output + (writer->position - length) : NULL;
}

// @helper write_uint: reserve
static inline void xyz_write_uint(XyzCursor *writer, uint64_t value, size_t width) {
    uint8_t *out = xyz_reserve(writer, width);
    if (!out) return;
    for (size_t i = 0; i < width; i++) out[i] = (uint8_t)(value >> (8 * i));
}

// @helper write_uint_be: reserve
static inline void xyz_write_uint_be(XyzCursor *writer, uint64_t value, size_t width) {
    uint8_t *out = xyz_reserve(writer, width);
    if (!out) return;
    for (size_t i = 0; i < width; i++) out[width - 1 - i] = (uint8_t)(value >> (8 * i));
}

// @helper write_int: write_uint
static inline void xyz_write_int(XyzCursor *writer, int64_t value, size_t width) {
    xyz_write_uint(writer, (uint64_t)value, width);
}

// @helper write_int_be: write_uint_be
static inline void xyz_write_int_be(XyzCursor *writer, int64_t value, size_t width) {
    xyz_write_uint_be(writer, (uint64_t)value, width);
}

// @helper write_varint: write_uint
static inline void xyz_write_varint(XyzCursor *writer, uint64_t value) {
    for (; value >= 0x80; value >>= 7) xyz_write_uint(writer, value | 0x80, 1);
    xyz_write_uint(writer, value, 1);
}

// @helper write_zigzag: write_varint
static inline void xyz_write_zigzag(XyzCursor *writer, int64_t value) {
    uint64_t doubled = (uint64_t)value << 1;
    xyz_write_varint(writer, value < 0 ? ~doubled : doubled);
}

// @helper write_bool: write_uint
static inline void xyz_write_bool(XyzCursor *writer, bool value) {
    xyz_write_uint(writer, value ? 1 : 0, 1);
}

// @helper write_f32: f32_bits, write_uint
static inline void xyz_write_f32(XyzCursor *writer, float value) {
    xyz_write_uint(writer, xyz_f32_bits(value), 4);
}

// @helper write_f32_be: f32_bits, write_uint_be
static inline void xyz_write_f32_be(XyzCursor *writer, float value) {
    xyz_write_uint_be(writer, xyz_f32_bits(value), 4);
}

// @helper write_f64: f64_bits, write_uint
static inline void xyz_write_f64(XyzCursor *writer, double value) {
    xyz_write_uint(writer, xyz_f64_bits(value), 8);
}

// @helper write_f64_be: f64_bits, write_uint_be
static inline void xyz_write_f64_be(XyzCursor *writer, double value) {
    xyz_write_uint_be(writer, xyz_f64_bits(value), 8);
}

// @helper write_bytes: reserve
static inline void xyz_write_bytes(XyzCursor *writer, FlagpackBytes bytes) {
    uint8_t *out = xyz_reserve(writer, bytes.length);
    if (out) memcpy(out, bytes.data, bytes.length);
}

// @helper write_text: utf8, check_utf8, write_bytes
static inline void xyz_write_text(XyzCursor *writer, FlagpackText text) {
    xyz_check_utf8(writer, xyz_utf8(text));
    xyz_write_bytes(writer, xyz_utf8(text));
}

// @helper check_length: report
/** Refuses a length that a prefix of `width` bytes, at most 4, cannot hold. */
static inline void xyz_check_length(XyzCursor *writer, uint64_t length, size_t width) {
    if (length >> (8 * width) != 0) {
        const char *cause = "length %u is too long for a u%u prefix";
        xyz_report(writer, FLAGPACK_BAD_LENGTH, cause, length, 8 * width);
    }
}

// @helper write_length: write_uint, check_length
static inline void xyz_write_length(XyzCursor *writer, size_t length, size_t width) {
    xyz_check_length(writer, length, width);
    xyz_write_uint(writer, length, width);
}

// @helper write_length_be: write_uint_be, check_length
static inline void xyz_write_length_be(XyzCursor *writer, size_t length, size_t width) {
    xyz_check_length(writer, length, width);
    xyz_write_uint_be(writer, length, width);
}

// @helper begin_frame: reserve
/** Leaves `width` bytes for the length of what follows, and returns where that starts. */
static inline size_t xyz_begin_frame(XyzCursor *writer, size_t width) {
    xyz_reserve(writer, width);
    return writer->position;
}

// @helper rewind
/** Goes back to the `width` bytes before `start`, and returns the length of what followed them. */
static inline size_t xyz_rewind(XyzCursor *writer, size_t start, size_t width) {
    size_t length = writer->position - start;
    writer->ended = false;
    if (!writer->failed) writer->position = start - width;
    return length;
}

// @helper end_frame: reserve, write_length, rewind
static inline void xyz_end_frame(XyzCursor *writer, size_t start, size_t width) {
    size_t length = xyz_rewind(writer, start, width);
    xyz_write_length(writer, length, width);
    xyz_reserve(writer, length);
}

// @helper end_frame_be: reserve, write_length_be, rewind
static inline void xyz_end_frame_be(XyzCursor *writer, size_t start, size_t width) {
    size_t length = xyz_rewind(writer, start, width);
    xyz_write_length_be(writer, length, width);
    xyz_reserve(writer, length);
}

// @helper end_frame_varint: reserve, write_varint, rewind
/** One byte was left for the length, so the contents move up if it takes more. */
static inline void xyz_end_frame_varint(XyzCursor *writer, size_t start) {
    size_t length = writer->position - start;
    size_t extra = 0;
    for (size_t rest = length; rest >= 0x80; rest >>= 7) extra++;
    writer->ended = false;
    if (xyz_reserve(writer, extra)) {
        memmove(writer->output + start + extra, writer->output + start, length);
    }
    xyz_rewind(writer, start, 1);
    xyz_write_varint(writer, length);
    xyz_reserve(writer, length);
}
