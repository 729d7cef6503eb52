// @helper rotation
/* A quaternion without its largest component. All is done in integers, in which 2^24 is 1. */
static inline uint64_t xyz_square_root(uint64_t number) {
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << 25; bit != 0; bit >>= 1) {
        if ((root | bit) * (root | bit) <= number) root |= bit;
    }
    return root;
}

// @helper rotation
static inline int64_t xyz_most_steps(size_t bits) {
    return (INT64_C(1) << (bits - 1)) - 1;
}

// @helper rotation
/** The square of the component that is left out, in steps. */
static inline int64_t xyz_rest_squared(const int64_t steps[4], size_t bits) {
    int64_t rest = 2 * xyz_most_steps(bits) * xyz_most_steps(bits);
    for (size_t i = 0; i < 4; i++) rest -= steps[i] * steps[i];
    return rest;
}

// @helper rotation: signed_bits
static inline void xyz_rotation_steps(uint64_t packed, size_t bits, int64_t steps[4]) {
    for (size_t i = 0, low = 2; i < 4; i++) {
        steps[i] = i == packed % 4 ? 0 : xyz_signed_bits(packed >> low, bits);
        if (i != packed % 4) low += bits;
    }
}

// @helper rotation
static inline size_t xyz_first_largest(const int64_t sizes[4]) {
    size_t best = 0;
    for (size_t i = 1; i < 4; i++) best = sizes[i] > sizes[best] ? i : best;
    return best;
}

// @helper pack_rotation: rotation, f32_bits, low_bits
/** It is 2^62 for a quaternion that is far from unit length. */
static inline uint64_t xyz_pack_rotation(float x, float y, float z, float w, size_t bits) {
    const uint32_t parts[4] = {xyz_f32_bits(x), xyz_f32_bits(y), xyz_f32_bits(z), xyz_f32_bits(w)};
    int64_t steps[4], norm = 0, most = xyz_most_steps(bits), one = INT64_C(1) << 48;
    for (size_t i = 0; i < 4; i++) {
        int shift = 128 - (int)(parts[i] >> 23 & 0xff);
        if ((parts[i] & UINT32_C(0x7fffffff)) > UINT32_C(0x40000000)) return UINT64_C(1) << 62;
        int64_t digits = (int64_t)((parts[i] & UINT32_C(0x7fffff)) | UINT32_C(0x800000)) << 3;
        steps[i] = shift > 30 ? 0 : ((digits >> shift) + 1) >> 1;
        norm += steps[i] * steps[i];
    }
    if (norm > one + one / 16 || norm < one - one / 16) return UINT64_C(1) << 62;
    size_t largest = xyz_first_largest(steps);
    int64_t root = (int64_t)xyz_square_root((uint64_t)norm / 2);
    for (size_t i = 0; i < 4; i++) {
        int64_t nearest = (2 * steps[i] * most + root) / (2 * root);
        steps[i] = i == largest ? 0 : nearest < most ? nearest : most;
    }
    /* Rounding may have left another component the largest. */
    for (;;) {
        size_t rival = xyz_first_largest(steps);
        int64_t lead = xyz_rest_squared(steps, bits) - steps[rival] * steps[rival];
        if (lead > steps[rival] || (lead == 0 && largest < rival)) break;
        steps[rival]--;
    }
    uint64_t packed = largest;
    for (size_t i = 0, low = 2; i < 4; i++) {
        if (i == largest) continue;
        bool is_negative = (parts[i] ^ parts[largest]) >> 31 != 0;
        packed |= xyz_low_bits((uint64_t)(is_negative ? -steps[i] : steps[i]), bits) << low;
        low += bits;
    }
    return packed;
}

// @helper is_rotation: rotation
static inline bool xyz_is_rotation(uint64_t packed, size_t bits) {
    int64_t steps[4];
    xyz_rotation_steps(packed, bits, steps);
    return packed >> (2 + 3 * bits) == 0 && xyz_rest_squared(steps, bits) >= 0;
}

// @helper rotation_part: rotation
static inline float xyz_rotation_part(uint64_t packed, size_t bits, size_t index) {
    int64_t steps[4], whole = 2 * xyz_most_steps(bits) * xyz_most_steps(bits);
    xyz_rotation_steps(packed, bits, steps);
    int64_t own = steps[index], square = own * own;
    if (index == packed % 4) square = xyz_rest_squared(steps, bits);
    /* square * 2^48 / whole, in two halves that fit. */
    int64_t ratio = ((square << 24) / whole << 24) + ((square << 24) % whole << 24) / whole;
    int32_t size = (int32_t)xyz_square_root((uint64_t)ratio);
    return (float)(own < 0 ? -size : size) / 16777216.0f;
}
