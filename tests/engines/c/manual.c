/* The C code of docs/engines.md. */
#include <assert.h>
#include <stdio.h>

#include "example/game.h"

static uint8_t wire[64];
static size_t wire_length;
static int shown;

static void send_packet(const uint8_t *packet, size_t length) {
    memcpy(wire, packet, wire_length = length);
}

static void show(const char *name, float x) {
    assert(strcmp(name, "Ada") == 0 && x == 12.5f);
    shown++;
}

static void send_player(void) {
    GamePlayer player = game_new_player();
    player.id = 7;
    player.x = 12.5f;
    player.name.present = true;
    player.name.value = flagpack_text("Ada");

    uint8_t packet[64];
    size_t length;
    if (game_encode_player(&player, packet, sizeof packet, &length, NULL) == FLAGPACK_OK) {
        send_packet(packet, length);
    }
}

static void receive_player(const uint8_t *packet, size_t length) {
    char memory[256]; /* For strings and lists. */
    FlagpackContext context = flagpack_context(memory, sizeof memory);
    GamePlayer player;
    if (game_decode_player(&player, packet, length, &context) != FLAGPACK_OK) {
        puts(context.error.message); /* Player.x at byte 3: needs 2 bytes, 1 left */
    } else if (player.name.present) {
        show(player.name.value.data, player.x);
    }
}

int main(void) {
    static const uint8_t expected[] = {7, 0, 0x09, 100, 0, 3, 'A', 'd', 'a'};
    send_player();
    assert(wire_length == sizeof expected && memcmp(wire, expected, sizeof expected) == 0);
    receive_player(wire, wire_length);
    receive_player(wire, 4);
    assert(shown == 1);
    return 0;
}
