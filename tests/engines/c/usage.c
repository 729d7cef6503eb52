/* Uses a small header as a game would. The bytes here follow from docs/wire-format.md. */
#include <assert.h>
#include <stdio.h>

#include "net.h"
#include "tiny.h"

/* In other_unit.c, which includes the same headers. */
int health_in(const void *packet, size_t length);

static const uint8_t ADA[] = {0x19, 7, 0, 20, 0, 3, 'A', 'd', 'a', 2, 1, 0, 0, 0, 2, 0, 0, 0};

static void send_and_receive(void) {
    uint32_t items[] = {1, 2};
    NetPlayer player = net_new_player();
    player.id = 7;
    player.x = 2.5f;
    player.name = flagpack_text("Ada");
    player.items.items = items;
    player.items.length = 2;

    uint8_t packet[1200];
    size_t length;
    assert(net_encode_player(&player, packet, sizeof packet, &length, NULL) == FLAGPACK_OK);
    assert(length == sizeof ADA && memcmp(packet, ADA, length) == 0);

    uint64_t memory[512];
    FlagpackContext context = flagpack_context(memory, sizeof memory);
    NetPlayer received;
    assert(net_decode_player(&received, packet, length, &context) == FLAGPACK_OK);
    memset(packet, 0, sizeof packet);
    assert(strcmp(received.name.data, "Ada") == 0 && received.items.items[1] == 2);
    assert(received.health == 100 && !received.target.present && context.used == 12);
    assert(health_in(ADA, sizeof ADA) == 100);
}

static void a_delta_updates_its_own_baseline(void) {
    static const uint8_t hurt[] = {0x02, 7, 0, 60};
    uint64_t first[8], second[8];
    FlagpackContext old = flagpack_context(first, sizeof first);
    FlagpackContext next = flagpack_context(second, sizeof second);
    NetPlayer player;
    assert(net_decode_player(&player, ADA, sizeof ADA, &old) == FLAGPACK_OK);
    assert(net_decode_player_delta(&player, &player, hurt, 3, &next) == FLAGPACK_TRUNCATED);
    assert(player.health == 100);
    assert(net_decode_player_delta(&player, &player, hurt, 4, &next) == FLAGPACK_OK);
    memset(first, 0, sizeof first);
    assert(player.health == 60 && strcmp(player.name.data, "Ada") == 0);
    assert(next.error.status == FLAGPACK_OK && next.error.message[0] == '\0');
}

static void expect(FlagpackStatus status, const FlagpackContext *context, const char *message) {
    if (strcmp(context->error.message, message) != 0) puts(context->error.message);
    assert(status != FLAGPACK_OK && strcmp(context->error.message, message) == 0);
}

static void errors_say_where_and_why(void) {
    uint64_t memory[1];
    FlagpackContext context = flagpack_context(memory, sizeof memory);
    NetPlayer player = net_new_player();
    uint8_t out[4];
    size_t length;
    expect(net_decode_player(&player, ADA, 4, &context), &context,
           "Player.x at byte 3: needs 2 bytes, 1 left");
    expect(net_decode_player(&player, ADA, sizeof ADA, &context), &context,
           "Player.items at byte 9: needs 8 bytes of memory, 4 left in the context; give it more");
    assert(net_decode_player(&player, ADA, sizeof ADA, NULL) == FLAGPACK_ALLOC_LIMIT);
    assert(net_decode_player(&player, NULL, 0, NULL) == FLAGPACK_TRUNCATED);
    player.name = flagpack_text("ab");
    expect(net_encode_player(&player, out, sizeof out, &length, &context), &context,
           "Player.name at byte 3: needs 2 bytes, 0 left in the output");
    player.name = flagpack_text("a\xed\xa0\x80");
    expect(net_encode_player(&player, NULL, 0, &length, &context), &context,
           "Player.name at byte 3: invalid UTF-8 after 1 byte");
    player.x = 4096;
    expect(net_encode_player(&player, NULL, 0, &length, &context), &context,
           "Player.x at byte 3: the scaled value does not fit in i16");

    TinyPing ping;
    expect(tiny_decode_ping(&ping, ADA, TINY_PING_MAX_LEN + 1, &context), &context,
           "Ping at byte 1: 1 byte trailing after the value");
}

int main(void) {
    send_and_receive();
    a_delta_updates_its_own_baseline();
    errors_say_where_and_why();
    return 0;
}
