/*
 * Runs on an AVR, whose `int` and `size_t` have 16 bits and whose `double` has 32, and on the host.
 * The bytes here follow from docs/wire-format.md.
 */
#include <stdio.h>

#include "sensor.h"

#ifdef __AVR__
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>

/* simavr prints what goes to the serial port, and exits on a sleep that nothing can end. */
static void say(const char *text) {
    for (UCSR0B = 1 << TXEN0; *text; UDR0 = (uint8_t)*text++) loop_until_bit_is_set(UCSR0A, UDRE0);
}

static void stop(void) {
    cli();
    sleep_mode();
}
#else
static void say(const char *text) {
    fputs(text, stdout);
}

static void stop(void) {}
#endif

static bool has_failed;

static void check(bool holds, int line) {
    char text[32];
    if (holds) return;
    snprintf(text, sizeof text, "line %d failed\n", line);
    say(text);
    has_failed = true;
}
#define CHECK(condition) check(condition, __LINE__)

static const uint8_t BYTES[] = {
    0x03, 0x00, 0xf2, 0x80,             /* flags */
    100,  0,                            /* x */
    0x15, 0xcd, 0x5b, 0x07,             /* pressure: 123456789 steps */
    0,    0,    0xc0, 0x3f,             /* gain */
    'h',  'a',  'l',  'l',  0,          /* label */
    0x80, 0x80, 0x80, 0x80, 0x80, 0x20, /* uptime */
    1,    0,    0,    0,    0x34, 0x12, /* samples */
    2,    0,    0,    0x80,             /* outputs */
};

static uint8_t memory[32], out[64];
static FlagpackContext context;
static SensorReading reading;
static size_t length;

static void every_field_is_read_and_written(void) {
    /* The nearest float to 1234567.89 is 1234567.875, which is 123456787.5 steps. */
    static const uint8_t rounded[] = {0x14, 0xcd, 0x5b, 0x07};
    CHECK(sensor_decode_reading(&reading, BYTES, sizeof BYTES, &context) == FLAGPACK_OK);
    CHECK(reading.x == 12.5f && reading.pressure == 1234567.875f && reading.gain == 1.5f);
    CHECK(!reading.alarms[2] && reading.alarms[3] && strcmp(reading.label.data, "hall") == 0);
    CHECK(reading.uptime == UINT64_C(1) << 40 && reading.samples.items[0] == 0x1234);
    CHECK(reading.outputs == (SENSOR_OUTPUTS_FAN | SENSOR_OUTPUTS_SIREN));
    CHECK(SENSOR_OUTPUTS_LED == 1 && SENSOR_OUTPUTS_ALL == UINT32_C(0x80000003));
    CHECK(sensor_encode_reading(&reading, out, sizeof out, &length, NULL) == FLAGPACK_OK);
    CHECK(length == sizeof BYTES && memcmp(out, BYTES, 6) == 0 && memcmp(out + 6, rounded, 4) == 0);
    CHECK(memcmp(out + 10, BYTES + 10, length - 10) == 0);
}

static void a_length_beyond_16_bits_does_not_wrap(void) {
    static const uint8_t bytes[] = {0, 0, 0x80, 0, 1, 0, 1, 0, 0x34, 0x12};
    SensorReading other;
    CHECK(sensor_decode_reading(&other, bytes, sizeof bytes, &context) != FLAGPACK_OK);
    CHECK(strcmp(context.error.path, "Reading.samples") == 0 && context.error.offset == 4);
    CHECK(sensor_decode_reading(&other, BYTES, 5, &context) == FLAGPACK_TRUNCATED);
    CHECK(strcmp(context.error.message, "Reading.x at byte 4: needs 2 bytes, 1 left") == 0);
}

static void states_arrive_across_the_wrap(void) {
    static uint8_t sent[FLAGPACK_HISTORY_SIZE(SensorReading, 2, 16)], received[sizeof sent];
    SensorReadingSender sender;
    SensorReadingReceiver receiver;
    uint32_t sequence = 0;
    CHECK(!sensor_init_reading_sender(&sender, sent, sizeof sent, 2, UINT32_MAX));
    CHECK(!sensor_init_reading_receiver(&receiver, received, sizeof received, 2));
    for (int tick = 0; tick < 4; tick++) {
        reading.x = (float)tick;
        CHECK(!sensor_send_reading(&sender, &reading, out, sizeof out, &length, NULL, NULL));
        CHECK(!sensor_receive_reading(&receiver, out, length, NULL));
        const SensorReading *latest = sensor_latest_reading(&receiver, &sequence);
        CHECK(latest && latest->x == reading.x && strcmp(latest->label.data, "hall") == 0);
        sensor_acknowledge_reading(&sender, sequence);
    }
    CHECK(sequence == 2 && out[4] == 1);
}

int main(void) {
    context = flagpack_context(memory, sizeof memory);
    every_field_is_read_and_written();
    a_length_beyond_16_bits_does_not_wrap();
    states_arrive_across_the_wrap();
    say(has_failed ? "failed\n" : "all passed\n");
    stop();
    return has_failed;
}
