// @helper arithmetic
/*
 * Scaling must round as IEEE doubles do. Where the compiler's do not (fast-math, the x87, a 32-bit
 * double), integers do the same sums. Either way a double is passed as its bits.
 */
#if DBL_MANT_DIG != 53 || !defined(FLT_EVAL_METHOD) || FLT_EVAL_METHOD < 0 || \
    FLT_EVAL_METHOD == 2 || defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || \
    defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST) || defined(FLAGPACK_INTEGER_SCALING)
/** The number `digits` * 2^`exponent`. The top bit of `digits` is set, unless all are clear. */
typedef struct XyzReal {
    bool is_negative;
    uint64_t digits;
    int exponent;
} XyzReal;

// @helper arithmetic
static inline XyzReal xyz_real(bool is_negative, uint64_t digits, int exponent) {
    XyzReal real = {is_negative, digits, exponent};
    for (; real.digits != 0 && real.digits >> 63 == 0; real.digits <<= 1) real.exponent--;
    return real;
}

// @helper arithmetic
/** Takes apart a float with `stored` bits of fraction and the exponent bias `bias`. */
static inline XyzReal xyz_unpack(uint64_t bits, int stored, int bias) {
    uint64_t one = UINT64_C(1) << stored;
    int field = (int)(bits >> stored & (uint64_t)(2 * bias + 1));
    bool is_negative = bits >> stored > (uint64_t)(2 * bias + 1);
    /* An infinity or a NaN is too large for whatever is done with it. */
    int exponent = field == 2 * bias + 1 ? 4096 : (field > 0 ? field : 1) - bias - stored;
    return xyz_real(is_negative, (bits & (one - 1)) | (field > 0 ? one : 0), exponent);
}

// @helper arithmetic
/** The nearest float of that format. A tie goes to the even one. */
static inline uint64_t xyz_pack(XyzReal real, int stored, int bias) {
    uint64_t sign = real.is_negative ? (uint64_t)(2 * bias + 2) << stored : 0;
    int field = real.exponent + 63 + bias;
    int dropped = 63 - stored + (field > 0 ? 0 : 1 - field);
    if (real.digits == 0 || dropped > 64) return sign;
    if (field > 2 * bias) return sign | (uint64_t)(2 * bias + 1) << stored;
    uint64_t kept = real.digits >> (dropped - 1) >> 1, rest = real.digits << (64 - dropped);
    if (rest >> 63 != 0 && (rest << 1 != 0 || (kept & 1) != 0)) kept++;
    /* The leading one of `kept`, and any carry out of it, add to the exponent. */
    return sign | (((uint64_t)(field > 0 ? field - 1 : 0) << stored) + kept);
}

// @helper arithmetic
static inline uint64_t xyz_widen(uint32_t single) {
    if ((single & UINT32_C(0x7fffffff)) > UINT32_C(0x7f800000)) return UINT64_C(0xfff) << 51;
    return xyz_pack(xyz_unpack(single, 23, 127), 52, 1023);
}

// @helper arithmetic
static inline uint32_t xyz_narrow(uint64_t value) {
    return (uint32_t)xyz_pack(xyz_unpack(value, 52, 1023), 23, 127);
}

// @helper arithmetic
static inline uint64_t xyz_add(uint64_t first, uint64_t second) {
    uint64_t larger = first << 1 < second << 1 ? second : first;
    XyzReal a = xyz_unpack(larger, 52, 1023), b = xyz_unpack(first ^ second ^ larger, 52, 1023);
    if (b.digits == 0) return larger;
    int shift = a.exponent - b.exponent + 1;
    uint64_t part = shift < 64 ? b.digits >> shift : 0;
    /* The lowest bit stands for all that follow it. */
    if (shift >= 64 || part << shift != b.digits) part |= 1;
    uint64_t sum = a.is_negative == b.is_negative ? (a.digits >> 1) + part : (a.digits >> 1) - part;
    return xyz_pack(xyz_real(a.is_negative && sum != 0, sum, a.exponent + 1), 52, 1023);
}

// @helper arithmetic
static inline uint64_t xyz_divide(uint64_t value, uint64_t step) {
    XyzReal a = xyz_unpack(value, 52, 1023), b = xyz_unpack(step, 52, 1023);
    uint64_t rest = a.digits >> 1, divisor = b.digits >> 1, quotient = 0;
    for (int i = 0; i < 64; i++, rest <<= 1) {
        quotient <<= 1;
        if (rest >= divisor) {
            rest -= divisor;
            quotient |= 1;
        }
    }
    /* The lowest bit stands for all that follow it. */
    if (rest != 0) quotient |= 1;
    XyzReal real = xyz_real(a.is_negative != b.is_negative, quotient, a.exponent - b.exponent - 63);
    return xyz_pack(real, 52, 1023);
}

// @helper arithmetic
static inline uint64_t xyz_multiply(bool is_negative, uint64_t count, uint64_t step) {
    XyzReal a = xyz_unpack(xyz_pack(xyz_real(is_negative, count, 0), 52, 1023), 52, 1023);
    XyzReal b = xyz_unpack(step, 52, 1023);
    uint64_t product = 0, lost = 0;
    for (int i = 11; i < 64; i++) {
        lost |= product & 1;
        product >>= 1;
        if ((a.digits >> i & 1) != 0) product += b.digits >> 1;
    }
    int exponent = a.exponent + b.exponent + 64;
    return xyz_pack(xyz_real(is_negative != b.is_negative, product | lost, exponent), 52, 1023);
}
#else
static inline double xyz_number(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// @helper arithmetic
static inline uint64_t xyz_bits(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// @helper arithmetic: f32_from_bits
static inline uint64_t xyz_widen(uint32_t single) {
    return xyz_bits((double)xyz_f32_from_bits(single));
}

// @helper arithmetic: f32_bits
static inline uint32_t xyz_narrow(uint64_t value) {
    return xyz_f32_bits((float)xyz_number(value));
}

// @helper arithmetic
static inline uint64_t xyz_add(uint64_t first, uint64_t second) {
    /* A compiler could otherwise fuse this with a product, and round only once. */
    volatile double term = xyz_number(first);
    return xyz_bits(term + xyz_number(second));
}

// @helper arithmetic
static inline uint64_t xyz_divide(uint64_t value, uint64_t step) {
    /* Not every compiler says when it would multiply by the reciprocal, which rounds otherwise. */
    volatile double divisor = xyz_number(step);
    return xyz_bits(xyz_number(value) / divisor);
}

// @helper arithmetic
static inline uint64_t xyz_multiply(bool is_negative, uint64_t count, uint64_t step) {
    return xyz_bits((is_negative ? -(double)count : (double)count) * xyz_number(step));
}
#endif
