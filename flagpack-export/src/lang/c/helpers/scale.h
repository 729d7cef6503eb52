// @helper Scale
/** How a float travels as a whole number of steps. */
typedef struct XyzScale {
    /** The bits of two doubles. */
    uint64_t step, offset;
    /** The bytes that hold the steps, which for a varint is 8. */
    size_t width;
    /** The bits of the steps, which are fewer in a flags word. */
    size_t bits;
    unsigned options;
} XyzScale;

// @helper Scale
enum {
    XYZ_SCALE_SIGNED = 1,
    XYZ_SCALE_BIG_ENDIAN = 2,
    XYZ_SCALE_VARINT = 4,
    XYZ_SCALE_TRUNC = 8,
    XYZ_SCALE_WRAP = 16,
    XYZ_SCALE_CLAMP = 32
};

// @helper Steps
/** The steps that stand for a float, in range or not. */
typedef struct XyzSteps {
    bool is_finite;
    bool fits;
    bool is_negative;
    /** 0, unless their number takes more than 64 bits. Then it is a key for that number. */
    uint64_t huge;
    /** The low bits of their two's complement. */
    uint64_t bits;
} XyzSteps;

// @helper scale_mask: Scale
XYZ_HOT uint64_t xyz_scale_mask(const XyzScale *scale) {
    return UINT64_MAX >> (64 - scale->bits);
}

// @helper to_steps: arithmetic, Scale, Steps, scale_mask
/** `value` is the bits of a double. */
static inline XyzSteps xyz_to_steps(uint64_t value, const XyzScale *scale) {
    XyzSteps steps = {false, false, false, 0, 0};
    bool is_nan = value << 1 > UINT64_C(0x7ff) << 53, clamps = scale->options & XYZ_SCALE_CLAMP;
    if (scale->offset != 0) value = xyz_add(value, scale->offset ^ UINT64_C(1) << 63);
    uint64_t exact = xyz_divide(value, scale->step), one = UINT64_C(1) << 52;
    uint64_t digits = (exact & (one - 1)) | one, count = 0, most = xyz_scale_mask(scale);
    int exponent = (int)(exact >> 52 & 0x7ff) - 1023;
    if (is_nan || (exponent == 1024 && !clamps)) return steps;
    if (exponent >= -1 && exponent < 52) {
        uint64_t half = (scale->options & XYZ_SCALE_TRUNC) ? 0 : UINT64_C(1) << (51 - exponent);
        count = (digits + half) >> (52 - exponent);
    } else if (exponent >= 52 && exponent < 52 + 64) {
        count = digits << (exponent - 52);
    }
    /* As in Rust, all that is beyond a 128-bit integer counts as the same. */
    if (exponent >= 64) steps.huge = exponent < 127 ? exact : 1;
    steps.is_finite = true;
    steps.is_negative = exact >> 63 != 0 && (count != 0 || steps.huge != 0);
    if (scale->options & XYZ_SCALE_SIGNED) {
        most = most / 2 + (steps.is_negative ? 1 : 0);
    } else if (steps.is_negative) {
        most = 0;
    }
    if (clamps && (steps.huge != 0 || count > most)) {
        count = most;
        steps.huge = 0;
        steps.is_negative = steps.is_negative && count != 0;
    }
    steps.bits = steps.is_negative ? 0 - count : count;
    steps.fits = (steps.huge == 0 && count <= most) || (scale->options & XYZ_SCALE_WRAP) != 0;
    return steps;
}

// @helper from_steps: arithmetic, Scale, scale_mask
/** The bits of the double that these steps stand for. */
static inline uint64_t xyz_from_steps(uint64_t bits, const XyzScale *scale) {
    uint64_t mask = xyz_scale_mask(scale);
    bool is_negative = (scale->options & XYZ_SCALE_SIGNED) && (bits & mask) > mask / 2;
    uint64_t value = xyz_multiply(is_negative, (is_negative ? 0 - bits : bits) & mask, scale->step);
    return scale->offset != 0 ? xyz_add(value, scale->offset) : value;
}

// @helper steps_of_f32: f32_bits, to_steps
static inline XyzSteps xyz_steps_of_f32(float value, const XyzScale *scale) {
    return xyz_to_steps(xyz_widen(xyz_f32_bits(value)), scale);
}

// @helper steps_of_f64: f64_bits, to_steps
static inline XyzSteps xyz_steps_of_f64(double value, const XyzScale *scale) {
    return xyz_to_steps(xyz_f64_bits(value), scale);
}

// @helper written_bits: Steps, scale_mask
static inline uint64_t xyz_written_bits(XyzSteps steps, const XyzScale *scale) {
    return steps.fits ? steps.bits & xyz_scale_mask(scale) : 0;
}

// @helper value_of_f32: f32_from_bits, from_steps
static inline float xyz_value_of_f32(uint64_t bits, const XyzScale *scale) {
    return xyz_f32_from_bits(xyz_narrow(xyz_from_steps(bits, scale)));
}

// @helper value_of_f64: f64_from_bits, from_steps
static inline double xyz_value_of_f64(uint64_t bits, const XyzScale *scale) {
    return xyz_f64_from_bits(xyz_from_steps(bits, scale));
}

// @helper settle_f32: f32_bits, f32_from_bits, to_steps, from_steps
/** The value as a round trip would leave it. One that cannot be written stays as it is. */
static inline float xyz_settle_f32(float value, const XyzScale *scale) {
    XyzSteps steps = xyz_to_steps(xyz_widen(xyz_f32_bits(value)), scale);
    return steps.fits ? xyz_f32_from_bits(xyz_narrow(xyz_from_steps(steps.bits, scale))) : value;
}

// @helper settle_f64: f64_bits, f64_from_bits, to_steps, from_steps
/** The value as a round trip would leave it. One that cannot be written stays as it is. */
static inline double xyz_settle_f64(double value, const XyzScale *scale) {
    XyzSteps steps = xyz_to_steps(xyz_f64_bits(value), scale);
    return steps.fits ? xyz_f64_from_bits(xyz_from_steps(steps.bits, scale)) : value;
}

// @helper same_steps: scale_mask, to_steps
static inline bool xyz_same_steps(uint64_t first, uint64_t second, const XyzScale *scale) {
    XyzSteps a = xyz_to_steps(first, scale), b = xyz_to_steps(second, scale);
    if (!a.is_finite || !b.is_finite) return false;
    if (scale->options & XYZ_SCALE_WRAP) return ((a.bits ^ b.bits) & xyz_scale_mask(scale)) == 0;
    return a.is_negative == b.is_negative && a.huge == b.huge && a.bits == b.bits;
}

// @helper same_scaled_f32: f32_bits, same_steps
static inline bool xyz_same_scaled_f32(float first, float second, const XyzScale *scale) {
    uint32_t a = xyz_f32_bits(first), b = xyz_f32_bits(second);
    return a == b || xyz_same_steps(xyz_widen(a), xyz_widen(b), scale);
}

// @helper same_scaled_f64: f64_bits, same_steps
static inline bool xyz_same_scaled_f64(double first, double second, const XyzScale *scale) {
    uint64_t a = xyz_f64_bits(first), b = xyz_f64_bits(second);
    return a == b || xyz_same_steps(a, b, scale);
}

// @helper read_steps: need, read_uint, read_zigzag, Scale
XYZ_HOT bool xyz_read_steps(XyzCursor *reader, const XyzScale *scale, uint64_t *bits) {
    if (scale->options & XYZ_SCALE_VARINT) {
        int64_t steps = 0;
        if (!xyz_read_zigzag(reader, &steps)) return false;
        *bits = (uint64_t)steps;
        return true;
    }
    if (!xyz_need(reader, scale->width)) return false;
    *bits = xyz_read_uint(reader, scale->width, (scale->options & XYZ_SCALE_BIG_ENDIAN) != 0);
    return true;
}

// @helper check_exact: refuse, scale_mask, to_steps
/** Refuses the steps at `start` unless `value` would be written as them, or a key excuses it. */
static inline bool xyz_check_exact(
    XyzCursor *reader, size_t start, uint64_t bits, uint64_t value, const XyzScale *scale
) {
    XyzSteps steps = xyz_to_steps(value, scale);
    if ((scale->options & (XYZ_SCALE_WRAP | XYZ_SCALE_CLAMP)) || scale->offset != 0) return true;
    if (steps.fits && (steps.bits & xyz_scale_mask(scale)) == bits) return true;
    const char *cause =
        "strict decoding refuses a number of steps that the float cannot hold exactly";
    reader->position = start;
    return xyz_refuse(reader, cause);
}

// @helper read_scaled_f32: f32_from_bits, from_steps, read_steps, check_exact
XYZ_HOT bool xyz_read_scaled_f32(XyzCursor *reader, const XyzScale *scale, float *result) {
    size_t start = reader->position;
    uint64_t bits = 0;
    if (!xyz_read_steps(reader, scale, &bits)) return false;
    uint32_t value = xyz_narrow(xyz_from_steps(bits, scale));
    *result = xyz_f32_from_bits(value);
    return !reader->strict || xyz_check_exact(reader, start, bits, xyz_widen(value), scale);
}

// @helper read_scaled_f64: f64_from_bits, from_steps, read_steps, check_exact
XYZ_HOT bool xyz_read_scaled_f64(XyzCursor *reader, const XyzScale *scale, double *result) {
    size_t start = reader->position;
    uint64_t bits = 0;
    if (!xyz_read_steps(reader, scale, &bits)) return false;
    uint64_t value = xyz_from_steps(bits, scale);
    *result = xyz_f64_from_bits(value);
    /* Below 2^52 steps an encoder may write any number, even one that does not come back. */
    bool is_negative = (scale->options & XYZ_SCALE_SIGNED) && bits >> 63;
    bool is_huge = scale->width == 8 && (is_negative ? 0 - bits : bits) >> 52;
    return !reader->strict || !is_huge || xyz_check_exact(reader, start, bits, value, scale);
}

// @helper write_steps: fail, fail_with, signed, write_uint, write_zigzag, to_steps
XYZ_HOT bool xyz_write_steps(XyzCursor *writer, uint64_t value, const XyzScale *scale) {
    XyzSteps steps = xyz_to_steps(value, scale);
    if (!steps.is_finite) {
        return xyz_fail(writer, FLAGPACK_OUT_OF_RANGE, "NaN and infinity cannot be scaled");
    }
    if (!steps.fits) {
        const char *cause = (scale->options & XYZ_SCALE_SIGNED)
            ? "the scaled value does not fit in i%u"
            : "the scaled value does not fit in u%u";
        return xyz_fail_with(writer, FLAGPACK_OUT_OF_RANGE, cause, 8 * scale->width, 0);
    }
    if (scale->options & XYZ_SCALE_VARINT) {
        return xyz_write_zigzag(writer, xyz_signed(steps.bits, 8));
    }
    bool big_endian = (scale->options & XYZ_SCALE_BIG_ENDIAN) != 0;
    return xyz_write_uint(writer, steps.bits, scale->width, big_endian);
}

// @helper write_scaled_f32: f32_bits, write_steps
XYZ_HOT bool xyz_write_scaled_f32(XyzCursor *writer, float value, const XyzScale *scale) {
    return xyz_write_steps(writer, xyz_widen(xyz_f32_bits(value)), scale);
}

// @helper write_scaled_f64: f64_bits, write_steps
XYZ_HOT bool xyz_write_scaled_f64(XyzCursor *writer, double value, const XyzScale *scale) {
    return xyz_write_steps(writer, xyz_f64_bits(value), scale);
}
