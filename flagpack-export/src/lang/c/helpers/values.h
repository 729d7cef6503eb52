// @helper size
/** A number as a size. Like a product of sizes, it saturates. */
static inline size_t xyz_size(uint64_t number) {
    return (size_t)number == number ? (size_t)number : SIZE_MAX;
}

// @helper product
static inline size_t xyz_product(size_t a, size_t b) {
    return b != 0 && a > SIZE_MAX / b ? SIZE_MAX : a * b;
}

// @helper sum
static inline size_t xyz_sum(size_t a, size_t b) {
    return a > SIZE_MAX - b ? SIZE_MAX : a + b;
}

// @helper low_bits
static inline uint64_t xyz_low_bits(uint64_t bits, size_t count) {
    return bits & (UINT64_MAX >> (64 - count));
}

// @helper signed_bits
/** The number whose two's complement is the low `count` bits of `bits`. */
static inline int64_t xyz_signed_bits(uint64_t bits, size_t count) {
    uint64_t sign = UINT64_C(1) << (count - 1);
    return (bits & sign) ? -(int64_t)(~bits & (sign - 1)) - 1 : (int64_t)(bits & (sign - 1));
}

// @helper signed: signed_bits
/** The number whose two's complement is the low `width` bytes of `bits`. */
static inline int64_t xyz_signed(uint64_t bits, size_t width) {
    return xyz_signed_bits(bits, 8 * width);
}

// @helper f32_bits
static inline uint32_t xyz_f32_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// @helper f64_bits: double
static inline uint64_t xyz_f64_bits(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// @helper f32_from_bits
static inline float xyz_f32_from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// @helper f64_from_bits: double
static inline double xyz_f64_from_bits(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// @helper same_f32: f32_bits
static inline bool xyz_same_f32(float a, float b) {
    return xyz_f32_bits(a) == xyz_f32_bits(b);
}

// @helper same_f64: f64_bits
static inline bool xyz_same_f64(double a, double b) {
    return xyz_f64_bits(a) == xyz_f64_bits(b);
}

// @helper ORDER
enum { XYZ_BELOW = 1, XYZ_EQUAL = 2, XYZ_ABOVE = 4 };

// @helper order: ORDER
/** Compares two floats by their bits, which no compiler option can change. A NaN gives 0. */
static inline int xyz_order(uint64_t a, uint64_t b, uint64_t sign, uint64_t infinity) {
    uint64_t size_a = a & (sign - 1), size_b = b & (sign - 1);
    if (size_a > infinity || size_b > infinity) return 0;
    int64_t left = (a & sign) ? -(int64_t)size_a : (int64_t)size_a;
    int64_t right = (b & sign) ? -(int64_t)size_b : (int64_t)size_b;
    return left < right ? XYZ_BELOW : left > right ? XYZ_ABOVE : XYZ_EQUAL;
}

// @helper f32_is: f32_bits, order
static inline bool xyz_f32_is(float a, int orders, float b) {
    uint32_t sign = UINT32_C(1) << 31, infinity = UINT32_C(0xff) << 23;
    return (xyz_order(xyz_f32_bits(a), xyz_f32_bits(b), sign, infinity) & orders) != 0;
}

// @helper f64_is: f64_bits, order
static inline bool xyz_f64_is(double a, int orders, double b) {
    uint64_t sign = UINT64_C(1) << 63, infinity = UINT64_C(0x7ff) << 52;
    return (xyz_order(xyz_f64_bits(a), xyz_f64_bits(b), sign, infinity) & orders) != 0;
}

// @helper text
static inline FlagpackText xyz_text(const char *data, size_t length) {
    FlagpackText text = {data, length};
    return text;
}

// @helper utf8
static inline FlagpackBytes xyz_utf8(FlagpackText text) {
    return flagpack_bytes(text.data, text.length);
}

// @helper same_bytes
static inline bool xyz_same_bytes(FlagpackBytes a, FlagpackBytes b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

// @helper same_text: utf8, same_bytes
static inline bool xyz_same_text(FlagpackText a, FlagpackText b) {
    return xyz_same_bytes(xyz_utf8(a), xyz_utf8(b));
}

// @helper order_bytes
static inline int32_t xyz_order_bytes(FlagpackBytes a, FlagpackBytes b) {
    size_t shared = a.length < b.length ? a.length : b.length;
    int order = shared == 0 ? 0 : memcmp(a.data, b.data, shared);
    return order != 0 ? order : a.length < b.length ? -1 : a.length > b.length;
}

// @helper order_text: utf8, order_bytes
static inline int32_t xyz_order_text(FlagpackText a, FlagpackText b) {
    return xyz_order_bytes(xyz_utf8(a), xyz_utf8(b));
}

// @helper has_nul
static inline bool xyz_has_nul(FlagpackBytes bytes) {
    return bytes.length > 0 && memchr(bytes.data, 0, bytes.length) != NULL;
}

// @helper char_length
/** The length of the character that starts the `left` bytes, or 0 if they are not UTF-8. */
static inline size_t xyz_char_length(const uint8_t *bytes, size_t left) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (bytes[0] < 0x80) return 1;
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8 || length > left) return 0;
    uint32_t code = bytes[0] & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3fu);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < least[length] || code > 0x10ffff || is_surrogate ? 0 : length;
}

// @helper check_utf8: fail_with, char_length
static inline bool xyz_check_utf8(const XyzCursor *cursor, FlagpackBytes bytes) {
    for (size_t valid = 0; valid < bytes.length;) {
        size_t length = xyz_char_length(bytes.data + valid, bytes.length - valid);
        if (length == 0) {
            return xyz_fail_with(cursor, FLAGPACK_BAD_UTF8, "invalid UTF-8 after %b", valid, 0);
        }
        valid += length;
    }
    return true;
}
