/* Answers replica-packets.txt as harness/src/replicas.rs does. */

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "army.h"

static const int64_t CONTEXT = 3;

static char line[8192];
static uint8_t bytes[4096];

static void note(void *sums, FlagpackChange change, int64_t key) {
    ((long long *)sums)[change] += key % 1000 + 1000;
}

static int order(const void *a, const void *b) {
    return *(const int64_t *)a < *(const int64_t *)b ? -1 : 1;
}

static void print_hex(size_t length) {
    for (size_t i = 0; i < length; i++) printf("%02x", bytes[i]);
}

/* Reads the next line, and returns its length in bytes. It is 0 unless the line is a packet. */
static size_t read_packet(void) {
    size_t length = 0;
    if (!fgets(line, sizeof line, stdin)) line[0] = '\0';
    if (isupper(line[0])) return 0;
    while (sscanf(line + 2 * length, "%2hhx", &bytes[length]) == 1) length++;
    return length;
}

/* Answers the packets for a `T`, if the line names it. The last arguments end its codec's calls. */
#define FOLLOW(T, name, ...)                                                                      \
    if (strcmp(line, #T "\n") == 0) {                                                             \
        static uint8_t memory[FLAGPACK_REPLICA_SIZE(Army##T, 12, 128, 1024)];                     \
        Army##T##Replica replica;                                                                 \
        FlagpackStatus status = army_init_##name##_replica(&replica, memory, 900, 12, 256);       \
        assert(status == FLAGPACK_ALLOC_LIMIT);                                                   \
        assert(!army_init_##name##_replica(&replica, memory, sizeof memory, 12, 1024));           \
        for (size_t length = read_packet(); length > 0; length = read_packet()) {                 \
            long long sums[3] = {0, 0, 0};                                                        \
            int receipt = (int)army_update_##name##_replica(                                      \
                &replica, bytes, length, note, sums, __VA_ARGS__);                                \
            printf("%d %lld %lld %lld ", receipt > 4 ? 4 : receipt, sums[0], sums[1], sums[2]);   \
            army_ack_##name##_replica(&replica, bytes);                                           \
            print_hex(12);                                                                        \
            int64_t keys[13];                                                                     \
            size_t count = 0;                                                                     \
            while (army_nth_in_##name##_replica(&replica, count, &keys[count])) count++;          \
            qsort(keys, count, sizeof *keys, order);                                              \
            for (size_t i = 0; i < count; i++) {                                                  \
                const Army##T *shown = army_find_in_##name##_replica(&replica, keys[i]);          \
                assert(!army_encode_##name(shown, bytes, sizeof bytes, &length, __VA_ARGS__));    \
                printf(" %lld=", (long long)keys[i]);                                             \
                print_hex(length);                                                                \
            }                                                                                     \
            printf("\n");                                                                         \
        }                                                                                         \
        continue;                                                                                 \
    }

int main(void) {
    for (read_packet(); line[0] != '\0';) {
        FOLLOW(Unit, unit, NULL)
        FOLLOW(Journal, journal, NULL, &CONTEXT)
        FOLLOW(PlayerV1, player_v1, NULL)
        FOLLOW(PlayerV2, player_v2, NULL)
        FOLLOW(PlayerV3, player_v3, NULL)
        return 1;
    }
    return 0;
}
