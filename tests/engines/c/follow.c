/* Follows a server as docs/engines/c.md shows, with the example's export. */
#include <assert.h>

#include "example/game.h"

static uint32_t acknowledged;
static uint8_t health = 1;

static void draw(const GamePlayer *player) {
    health = player->health;
}

static void send_acknowledgement(uint32_t sequence) {
    acknowledged = sequence;
}

static uint8_t history[FLAGPACK_HISTORY_SIZE(GamePlayer, 64, 32)];
static GamePlayerReceiver receiver;

static void on_connect(void) {
    game_init_player_receiver(&receiver, history, sizeof history, 64);
}

static void on_datagram(const uint8_t *packet, size_t length) {
    if (game_receive_player(&receiver, packet, length, NULL) != FLAGPACK_ACCEPTED) return;
    uint32_t sequence = 0;
    draw(game_latest_player(&receiver, &sequence));
    send_acknowledgement(sequence);
}

int main(void) {
    /* Packet 9, against the default: the id 7, and no bit set. */
    static const uint8_t packet[] = {9, 0, 0, 0, 0, 7, 0, 0};
    on_connect();
    on_datagram(packet, sizeof packet);
    assert(acknowledged == 9 && health == 0);
    return 0;
}
