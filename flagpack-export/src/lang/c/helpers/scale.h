// @helper Scale
/** How a float travels as a whole number of steps. */
typedef struct XyzScale {
    double step;
    /** The bytes that hold the steps, which for a varint is 8. */
    size_t width;
    unsigned options;
} XyzScale;

// @helper Scale
enum {
    XYZ_SCALE_SIGNED = 1,
    XYZ_SCALE_BIG_ENDIAN = 2,
    XYZ_SCALE_VARINT = 4,
    XYZ_SCALE_TRUNC = 8,
    XYZ_SCALE_WRAP = 16
};

// @helper Steps
/** The steps that stand for a float, in range or not. */
typedef struct XyzSteps {
    bool is_finite;
    bool fits;
    /** Their number, before any wrapping. */
    double whole;
    /** Their two's complement, at the width of the scale. */
    uint64_t bits;
} XyzSteps;

// @helper to_steps: f64_bits, Scale, Steps
static inline XyzSteps xyz_to_steps(double value, const XyzScale *scale) {
    XyzSteps steps = {false, false, 0, 0};
    /* Under fast-math a compiler would multiply by the reciprocal, which rounds differently. */
    volatile double step = scale->step;
    double exact = value / step;
    uint64_t raw = xyz_f64_bits(exact);
    int exponent = (int)(raw >> 52 & 0x7ff) - 1023;
    if (exponent == 1024) return steps;
    if (exponent < 52) {
        int64_t whole = (int64_t)exact;
        double rest = (scale->options & XYZ_SCALE_TRUNC) ? 0 : exact - (double)whole;
        whole += rest >= 0.5 ? 1 : rest <= -0.5 ? -1 : 0;
        steps.whole = (double)whole;
        steps.bits = (uint64_t)whole;
    } else {
        uint64_t one = UINT64_C(1) << 52;
        uint64_t low = exponent - 52 < 64 ? ((raw & (one - 1)) | one) << (exponent - 52) : 0;
        /* As in Rust, all that is beyond a 128-bit integer counts as the same. */
        steps.whole = exponent < 127 ? exact : exact < 0 ? -1e39 : 1e39;
        steps.bits = exact < 0 ? 0 - low : low;
    }
    double half = (double)(UINT64_C(1) << (8 * scale->width - 1));
    double least = (scale->options & XYZ_SCALE_SIGNED) ? -half : 0;
    bool is_in_range = steps.whole >= least && steps.whole < least + 2 * half;
    steps.is_finite = true;
    steps.fits = is_in_range || (scale->options & XYZ_SCALE_WRAP) != 0;
    steps.bits &= UINT64_MAX >> (64 - 8 * scale->width);
    return steps;
}

// @helper from_steps: signed, Scale
static inline double xyz_from_steps(uint64_t bits, const XyzScale *scale) {
    bool is_signed = (scale->options & XYZ_SCALE_SIGNED) != 0;
    return (is_signed ? (double)xyz_signed(bits, scale->width) : (double)bits) * scale->step;
}

// @helper settle_f32: Scale, Steps, to_steps, from_steps
/** The value as a round trip would leave it. One that cannot be written stays as it is. */
static inline float xyz_settle_f32(float value, const XyzScale *scale) {
    XyzSteps steps = xyz_to_steps((double)value, scale);
    return steps.fits ? (float)xyz_from_steps(steps.bits, scale) : value;
}

// @helper settle_f64: Scale, Steps, to_steps, from_steps
/** The value as a round trip would leave it. One that cannot be written stays as it is. */
static inline double xyz_settle_f64(double value, const XyzScale *scale) {
    XyzSteps steps = xyz_to_steps(value, scale);
    return steps.fits ? xyz_from_steps(steps.bits, scale) : value;
}

// @helper same_steps: same_f64, Scale, Steps, to_steps
static inline bool xyz_same_steps(double a, double b, const XyzScale *scale) {
    XyzSteps first = xyz_to_steps(a, scale);
    XyzSteps second = xyz_to_steps(b, scale);
    if (!first.is_finite || !second.is_finite) return false;
    if (scale->options & XYZ_SCALE_WRAP) return first.bits == second.bits;
    return xyz_same_f64(first.whole, second.whole);
}

// @helper same_scaled_f32: same_f32, Scale, same_steps
static inline bool xyz_same_scaled_f32(float a, float b, const XyzScale *scale) {
    return xyz_same_f32(a, b) || xyz_same_steps((double)a, (double)b, scale);
}

// @helper same_scaled_f64: same_f64, Scale, same_steps
static inline bool xyz_same_scaled_f64(double a, double b, const XyzScale *scale) {
    return xyz_same_f64(a, b) || xyz_same_steps(a, b, scale);
}

// @helper read_steps: read_uint, read_uint_be, read_zigzag, Scale
static inline uint64_t xyz_read_steps(XyzCursor *reader, const XyzScale *scale) {
    if (scale->options & XYZ_SCALE_VARINT) return (uint64_t)xyz_read_zigzag(reader);
    if (scale->options & XYZ_SCALE_BIG_ENDIAN) return xyz_read_uint_be(reader, scale->width);
    return xyz_read_uint(reader, scale->width);
}

// @helper check_exact: fail, Scale, Steps, to_steps
/** Refuses steps unless `value` would be written as them again, which `wrap` rules out. */
static inline void xyz_check_exact(
    XyzCursor *reader, uint64_t bits, double value, const XyzScale *scale
) {
    XyzSteps steps = xyz_to_steps(value, scale);
    if (!(scale->options & XYZ_SCALE_WRAP) && (!steps.fits || steps.bits != bits)) {
        const char *cause =
            "strict decoding refuses a number of steps that the float cannot hold exactly";
        xyz_fail(reader, FLAGPACK_NON_CANONICAL, cause);
    }
}

// @helper read_scaled_f32: Scale, from_steps, read_steps, check_exact
static inline float xyz_read_scaled_f32(XyzCursor *reader, const XyzScale *scale) {
    uint64_t bits = xyz_read_steps(reader, scale);
    float value = (float)xyz_from_steps(bits, scale);
    if (reader->strict) xyz_check_exact(reader, bits, (double)value, scale);
    return value;
}

// @helper read_scaled_f64: Scale, from_steps, read_steps, check_exact
static inline double xyz_read_scaled_f64(XyzCursor *reader, const XyzScale *scale) {
    uint64_t bits = xyz_read_steps(reader, scale);
    double value = xyz_from_steps(bits, scale);
    /* Below 2^52 steps an encoder may write any number, even one that does not come back. */
    bool is_negative = (scale->options & XYZ_SCALE_SIGNED) && bits >> 63;
    bool is_huge = scale->width == 8 && (is_negative ? 0 - bits : bits) >> 52;
    if (reader->strict && is_huge) xyz_check_exact(reader, bits, value, scale);
    return value;
}

// @helper write_scaled_f64: fail, fail_with, signed, write_uint, write_uint_be, write_zigzag, Scale
// @needs Steps, to_steps
static inline void xyz_write_scaled_f64(
    XyzCursor *writer, double value, const XyzScale *scale
) {
    XyzSteps steps = xyz_to_steps(value, scale);
    if (!steps.is_finite) {
        xyz_fail(writer, FLAGPACK_OUT_OF_RANGE, "NaN and infinity cannot be scaled");
    } else if (!steps.fits) {
        const char *cause = (scale->options & XYZ_SCALE_SIGNED)
            ? "the scaled value does not fit in i%u"
            : "the scaled value does not fit in u%u";
        xyz_fail_with(writer, FLAGPACK_OUT_OF_RANGE, cause, 8 * scale->width);
    } else if (scale->options & XYZ_SCALE_VARINT) {
        xyz_write_zigzag(writer, xyz_signed(steps.bits, 8));
    } else if (scale->options & XYZ_SCALE_BIG_ENDIAN) {
        xyz_write_uint_be(writer, steps.bits, scale->width);
    } else {
        xyz_write_uint(writer, steps.bits, scale->width);
    }
}

// @helper write_scaled_f32: Scale, write_scaled_f64
static inline void xyz_write_scaled_f32(
    XyzCursor *writer, float value, const XyzScale *scale
) {
    xyz_write_scaled_f64(writer, (double)value, scale);
}
