/* Answers replica-packets.txt as harness/src/replicas.rs does. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "army.h"

static uint8_t memory[FLAGPACK_REPLICA_SIZE(ArmyUnit, 12, 128, 256)];

static void note(void *sums, FlagpackChange change, int64_t key) {
    ((long long *)sums)[change] += key % 1000 + 1000;
}

static int order(const void *a, const void *b) {
    return *(const int64_t *)a < *(const int64_t *)b ? -1 : 1;
}

static void print_hex(const uint8_t *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) printf("%02x", bytes[i]);
}

int main(void) {
    ArmyUnitReplica replica;
    assert(army_init_unit_replica(&replica, memory, 900, 12, 256) == FLAGPACK_ALLOC_LIMIT);
    assert(army_init_unit_replica(&replica, memory, sizeof memory, 12, 256) == FLAGPACK_OK);
    static char line[8192];
    static uint8_t bytes[4096];
    while (fgets(line, sizeof line, stdin)) {
        size_t length = 0, count = 0;
        while (sscanf(line + 2 * length, "%2hhx", &bytes[length]) == 1) length++;
        long long sums[3] = {0, 0, 0};
        FlagpackReceipt receipt = army_update_unit_replica(&replica, bytes, length, note, sums, NULL);
        printf("%d %lld %lld %lld ", receipt > 4 ? 4 : (int)receipt, sums[0], sums[1], sums[2]);
        army_ack_unit_replica(&replica, bytes);
        print_hex(bytes, 12);
        int64_t keys[13];
        while (army_nth_in_unit_replica(&replica, count, &keys[count])) count++;
        qsort(keys, count, sizeof *keys, order);
        for (size_t i = 0; i < count; i++) {
            const ArmyUnit *unit = army_find_in_unit_replica(&replica, keys[i]);
            assert(unit && !army_encode_unit(unit, bytes, sizeof bytes, &length, NULL));
            printf(" %lld=", (long long)keys[i]);
            print_hex(bytes, length);
        }
        printf("\n");
    }
    return 0;
}
