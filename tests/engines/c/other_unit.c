/* A second translation unit, which includes a header twice and uses little of either. */
#include "tiny.h"

#include "net.h"
#include "net.h"

int health_in(const void *packet, size_t length) {
    uint64_t memory[8];
    FlagpackContext context = flagpack_context(memory, sizeof memory);
    NetPlayer player;
    return net_decode_player(&player, packet, length, &context) == FLAGPACK_OK ? player.health : -1;
}
