/* Names, shapes and defaults that C makes awkward. The bytes follow from docs/wire-format.md. */
#include <assert.h>
#include <errno.h>
#include <math.h>

#include "odd.h"

static uint64_t memory[4096];
static uint8_t out[2048];
static size_t length;

#define WROTE(bytes) (length == sizeof bytes && memcmp(out, bytes, length) == 0)

static void names_are_kept_apart(FlagpackContext context) {
    static const uint8_t bytes[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 0, 0, 0, 0, 0, 1, 0, 0, 10};
    OddNames names;
    assert(odd_decode_names(&names, bytes, sizeof bytes, &context) == FLAGPACK_OK);
    assert(names.int_ == 1 && names.class_ == 2 && names.errno_ == 3 && names.unix_ == 4);
    assert(names.uint8_t_ == 5 && names.top_speed == 6 && names.top_speed_2 == 7);
    assert(names.größe == 8 && names.result.item_0 == 9 && names.reader.item_0);
    assert(names.status.kind == ODD_STATUS_DEFAULT && names.status.as.default_.kind == 10);
    assert(odd_encode_names(&names, out, sizeof out, &length, NULL) == FLAGPACK_OK && WROTE(bytes));
    assert(odd_decode_names(&names, bytes, 8, &context) == FLAGPACK_TRUNCATED);
    assert(strcmp(context.error.path, "Names.größe") == 0);
}

static void a_type_holds_arrays_of_itself(FlagpackContext context) {
    static const uint8_t bytes[] = {1, 0, 2, 1, 1, 1, 1, 0, 2, 0, 0, 1, 9};
    OddOctree tree;
    assert(odd_decode_octree(&tree, bytes, sizeof bytes, &context) == FLAGPACK_OK);
    const OddLeaf *leaves = tree.children->at[1].leaves.items[0].at;
    assert(leaves[0].as.deep->value.value.value.kind == ODD_LEAF_EMPTY);
    assert(!leaves[1].as.whole.item_1[0] && *leaves[1].as.whole.item_1[1] == 9);
    assert(odd_encode_octree(&tree, out, sizeof out, &length, NULL) == FLAGPACK_OK && WROTE(bytes));
}

static void check_defaults(const OddDefaults *value) {
    static const uint8_t none_present[] = {0, 0};
    assert(value->pairs.length == 2 && value->pairs.items[1].at[0] == 3 && *value->boxed == 7);
    assert(value->text.length == 10 && memcmp(value->text.data, "a\0b?\?/é\"1", 11) == 0);
    assert(value->shape.kind == ODD_SHAPE_SQUARE && value->shape.as.square.side == 2);
    assert(value->other.kind == ODD_SHAPE_CIRCLE && value->other.as.circle == 1.5f);
    assert(isinf(value->limits.item_0) && value->limits.item_0 < 0 && isnan(value->limits.item_1));
    assert(signbit(value->limits.item_2) && value->least == INT64_MIN && value->most == UINT64_MAX);
    assert(value->bytes.length == 3 && value->bytes.data[1] == 49 && value->bytes.data[2] == 255);
    assert(odd_encode_defaults(value, out, sizeof out, &length, NULL) == FLAGPACK_OK);
    assert(WROTE(none_present));
}

static void defaults_are_exact(FlagpackContext context) {
    OddDefaults made = odd_new_defaults(), read;
    check_defaults(&made);
    assert(odd_decode_defaults(&read, "\0", 2, &context) == FLAGPACK_OK);
    check_defaults(&read);
    assert(read.pairs.items != made.pairs.items && !odd_defaults_changed(&made, &read));
    /* Zero is the tag of no variant. */
    memset(&made.shape, 0, sizeof made.shape);
    assert(odd_encode_defaults(&made, out, sizeof out, &length, NULL) == FLAGPACK_BAD_TAG);
}

static void a_list_grows_around_its_strings(FlagpackContext context) {
    uint8_t bytes[400];
    OddLines lines;
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)(i % 2 ? 'a' + i % 26 : 1);
    assert(odd_decode_lines(&lines, bytes, sizeof bytes, &context) == FLAGPACK_OK);
    assert(lines.item_0.length == 200 && context.used < 4 * 200 * sizeof(FlagpackText));
    assert(odd_encode_lines(&lines, out, sizeof out, &length, NULL) == FLAGPACK_OK && WROTE(bytes));
}

static void empty_arrays_take_no_bytes(FlagpackContext context) {
    static const uint8_t bytes[] = {2, 7};
    OddHollow hollow;
    assert(odd_decode_hollow(&hollow, bytes, sizeof bytes, &context) == FLAGPACK_OK);
    assert(hollow.optional.present && hollow.last == 7 && !odd_hollow_changed(&hollow, &hollow));
    assert(odd_encode_hollow(&hollow, out, sizeof out, &length, NULL) == FLAGPACK_OK);
    assert(WROTE(bytes));
}

int main(void) {
    FlagpackContext context = flagpack_context(memory, sizeof memory);
    names_are_kept_apart(context);
    a_type_holds_arrays_of_itself(context);
    defaults_are_exact(context);
    a_list_grows_around_its_strings(context);
    empty_arrays_take_no_bytes(context);
    return 0;
}
