/* What the recorded runs cannot see of a sender and a receiver: their memory, and its limits. */
#include <assert.h>
#include <stdlib.h>

#include "sensor.h"
#include "sync.h"

static uint8_t packet[1 << 19];
static size_t length;

/* docs/netcode.md gives the header: a u32 sequence number, then the age of the baseline. */
static void the_first_baseline_is_rusts_default(void) {
    static const uint8_t unchanged[] = {0, 0, 0, 0, 0, 0};
    static uint8_t memory[FLAGPACK_HISTORY_SIZE(SyncVitals, 2, 0)];
    SyncVitalsReceiver receiver;
    assert(sync_new_vitals().hp == 100 && sync_default_vitals().hp == 0);
    assert(sync_init_vitals_receiver(&receiver, memory, sizeof memory, 2) == FLAGPACK_OK);
    assert(sync_latest_vitals(&receiver, NULL) == NULL);
    assert(sync_receive_vitals(&receiver, unchanged, sizeof unchanged, NULL) == FLAGPACK_ACCEPTED);
    assert(sync_latest_vitals(&receiver, NULL)->hp == 0);
}

static void a_sender_sees_a_change_made_in_place(void) {
    static const uint8_t changed[] = {1, 0, 0, 0, 1, 0x10, 0, 0, 1, 9, 0, 0, 0};
    static uint8_t memory[1 + FLAGPACK_HISTORY_SIZE(SyncPlayer, 4, 4)];
    uint32_t items[] = {1, 2, 3, 4, 5, 6, 7, 8}, sequence = 9;
    FlagpackContext context = flagpack_context(NULL, 0);
    SyncPlayer player = sync_default_player();
    SyncPlayerSender sender;
    assert(sync_init_player_sender(&sender, memory + 1, sizeof memory - 1, 4, 0) == FLAGPACK_OK);
    player.items.items = items;
    player.items.length = 8;
    FlagpackStatus status = sync_send_player(&sender, &player, packet, 64, &length, NULL, &context);
    assert(status == FLAGPACK_ALLOC_LIMIT && length == 0);
    assert(strcmp(context.error.path, "Player.items") == 0);

    player.items.length = 1;
    assert(sync_send_player(&sender, &player, packet, 64, &length, &sequence, NULL) == FLAGPACK_OK);
    assert(sequence == 0);
    sync_acknowledge_player(&sender, sequence);
    items[0] = 9;
    assert(sync_send_player(&sender, &player, packet, 64, &length, NULL, NULL) == FLAGPACK_OK);
    assert(length == sizeof changed && memcmp(packet, changed, length) == 0);
}

static void too_little_memory_is_an_error(void) {
    static const uint8_t named[] = {0, 0, 0, 0, 0, 0x08, 0, 0, 9, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    static uint8_t memory[FLAGPACK_HISTORY_SIZE(SyncPlayer, 2, 0)];
    FlagpackContext context = flagpack_context(NULL, 0);
    SyncPlayerReceiver receiver;
    assert(sync_init_player_receiver(&receiver, memory, sizeof memory, 3) == FLAGPACK_ALLOC_LIMIT);
    assert(sync_receive_player(&receiver, named, sizeof named, NULL) == FLAGPACK_NO_ROOM);
    assert(sync_init_player_receiver(&receiver, memory, sizeof memory, 2) == FLAGPACK_OK);
    assert(sync_receive_player(&receiver, named, sizeof named, &context) == FLAGPACK_NO_ROOM);
    assert(strstr(context.error.message, "Player.name at byte 8: needs 10 bytes of memory"));
    assert(sync_latest_player(&receiver, NULL) == NULL);
}

/* Three states of 400,000 bytes are over the 1 MiB that a history always has. Two are not. */
static void max_alloc_limits_a_receivers_history(void) {
    enum { SIZE = 400000 };
    static const uint8_t head[] = {0, 0, 0, 0, 0, 0x10, 0, 0, 0xa0, 0x8d, 0x06};
    static const uint8_t from_first[] = {3, 0, 0, 0, 3, 0, 0, 0};
    static const uint8_t from_second[] = {3, 0, 0, 0, 2, 0, 0, 0};
    size_t capacity = FLAGPACK_HISTORY_SIZE(SyncPlayer, 8, SIZE);
    void *memory = malloc(capacity);
    FlagpackContext context = flagpack_context(NULL, 0);
    SyncPlayerReceiver receiver;
    context.max_alloc = SIZE;
    assert(sync_init_player_receiver(&receiver, memory, capacity, 8) == FLAGPACK_OK);
    memcpy(packet, head, sizeof head);
    for (packet[0] = 0; packet[0] < 3; packet[0]++) {
        assert(!sync_receive_player(&receiver, packet, sizeof head + SIZE, &context));
    }
    assert(sync_receive_player(&receiver, from_first, 8, &context) == FLAGPACK_UNKNOWN_BASELINE);
    assert(sync_receive_player(&receiver, from_second, 8, &context) == FLAGPACK_ACCEPTED);
    assert(sync_latest_player(&receiver, NULL)->items.length == SIZE / 4);
    free(memory);
}

int main(void) {
    the_first_baseline_is_rusts_default();
    a_sender_sees_a_change_made_in_place();
    too_little_memory_is_an_error();
    max_alloc_limits_a_receivers_history();
    assert(SENSOR_OUTPUTS_FAN == 2 && SENSOR_OUTPUTS_ALL == 0x80000003u);
    return 0;
}
