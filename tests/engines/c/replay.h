/* The part of driver.c that makes the calls of a recorded run. */

/* The functions of a state. There is one sender and one receiver of each type. */
typedef struct State {
    const char *name;
    void (*make_default)(void *value);
    FlagpackStatus (*init_sender)(uint8_t history, uint32_t first);
    FlagpackStatus (*send)(const void *value, void *out, size_t capacity, size_t *, uint32_t *);
    void (*acknowledge)(uint32_t sequence);
    FlagpackStatus (*init_receiver)(uint8_t history);
    FlagpackReceipt (*receive)(FlagpackBytes packet);
    const void *(*latest)(uint32_t *sequence);
} State;

static FlagpackContext sending, receiving;

/* The histories share the memory of `tested`, which a run has no other use for. */
#define HALF (MEMORY / 2)

#define STATE(T, name)                                                                           \
    static Game##T##Sender sender_##name;                                                        \
    static Game##T##Receiver receiver_##name;                                                    \
    static void default_##name(void *value) {                                                    \
        *(Game##T *)value = game_default_##name();                                               \
    }                                                                                            \
    static FlagpackStatus init_sender_##name(uint8_t history, uint32_t first) {                  \
        return game_init_##name##_sender(&sender_##name, tested.memory, HALF, history, first);   \
    }                                                                                            \
    static FlagpackStatus send_##name(                                                           \
        const void *value, void *out, size_t capacity, size_t *length, uint32_t *sequence        \
    ) {                                                                                          \
        const Game##T *state = (const Game##T *)value;                                           \
        return game_send_##name(&sender_##name, state, out, capacity, length, sequence,          \
                                &sending);                                                       \
    }                                                                                            \
    static void acknowledge_##name(uint32_t sequence) {                                          \
        game_acknowledge_##name(&sender_##name, sequence);                                       \
    }                                                                                            \
    static FlagpackStatus init_receiver_##name(uint8_t history) {                                \
        char *memory = (char *)tested.memory + HALF;                                             \
        return game_init_##name##_receiver(&receiver_##name, memory, HALF, history);             \
    }                                                                                            \
    static FlagpackReceipt receive_##name(FlagpackBytes packet) {                                \
        return game_receive_##name(&receiver_##name, packet.data, packet.length, &receiving);    \
    }                                                                                            \
    static const void *latest_##name(uint32_t *sequence) {                                       \
        return game_latest_##name(&receiver_##name, sequence);                                   \
    }
#include "states.inc"
#undef STATE

#define STATE(T, name)                                                        \
    {#T, default_##name, init_sender_##name, send_##name, acknowledge_##name, \
     init_receiver_##name, receive_##name, latest_##name},
static const State STATES[] = {
#include "states.inc"
};

static const State *find_state(const char *name) {
    const State *state = STATES;
    while (strcmp(state->name, name) != 0) state++;
    return state;
}

static void replay_send(const Type *type, const State *state, const char *probe) {
    static uint8_t out[1 << 20];
    void *value = malloc(type->size);
    size_t length = 0;
    uint32_t sequence = 0;
    load(type, value, probe);
    /* A packet that does not fit must leave the sender as it was. */
    assert(state->send(value, out, 4, &length, &sequence) == FLAGPACK_BUFFER_FULL);
    if (state->send(value, out, sizeof out, &length, &sequence) == FLAGPACK_OK) {
        printf("ok\t%" PRIu32 "\t", sequence);
        print_hex(flagpack_bytes(out, length));
    } else {
        print_error(&sending.error);
    }
    /* The sender must not depend on anything that the value pointed to. */
    memset(given.memory, 0xa5, given.used);
    free(value);
}

static void print_latest(const Type *type, const State *state) {
    uint32_t sequence = 0;
    const void *value = state->latest(&sequence);
    if (value) {
        printf("ok\t%" PRIu32, sequence);
        print_probe("\t", type, value);
    } else {
        fputs("none", stdout);
    }
}

static void replay_receive(const Type *type, const State *state, const char *hex) {
    static const char *const REASONS[] = {"", "Duplicate", "Stale", "UnknownBaseline"};
    FlagpackBytes packet = from_hex(hex);
    FlagpackReceipt receipt = state->receive(packet);
    release(packet);
    if (receipt == FLAGPACK_ACCEPTED) {
        print_latest(type, state);
    } else if (receipt == FLAGPACK_INVALID || receipt == FLAGPACK_NO_ROOM) {
        print_error(&receiving.error);
    } else {
        printf("rejected\t%s", REASONS[receipt]);
    }
}

static void replay(const char *const *columns) {
    const Type *type = find_type(columns[0]);
    const State *state = find_state(columns[0]);
    const char *operation = columns[2], *const *arguments = columns + 3;
    FlagpackStatus status = FLAGPACK_OK;
    if (strcmp(operation, "send") == 0) {
        replay_send(type, state, arguments[0]);
    } else if (strcmp(operation, "receive") == 0) {
        replay_receive(type, state, arguments[0]);
    } else if (strcmp(operation, "latest") == 0) {
        print_latest(type, state);
    } else {
        if (strcmp(operation, "acknowledge") == 0) {
            state->acknowledge((uint32_t)number(arguments[0]));
        } else if (strcmp(columns[1], "sender") == 0) {
            sending.max_depth = number(arguments[4]);
            uint32_t first = (uint32_t)number(arguments[1]);
            status = state->init_sender((uint8_t)number(arguments[0]), first);
        } else {
            receiving.strict = arguments[1][0] == '1';
            receiving.max_alloc = number(arguments[2]);
            receiving.max_depth = number(arguments[3]);
            set_context(arguments[4]);
            status = state->init_receiver((uint8_t)number(arguments[0]));
        }
        fputs(status == FLAGPACK_OK ? "ok" : "no memory", stdout);
    }
}
