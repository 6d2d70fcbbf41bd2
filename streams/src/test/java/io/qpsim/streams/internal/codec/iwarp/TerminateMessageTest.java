package io.qpsim.streams.internal.codec.iwarp;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.TerminateCause;
import io.qpsim.config.internal.TerminateRules.Headers;
import io.qpsim.wire.Bytes;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TerminateMessageTest {
    private static final String WRITE = "c140 00001234 0000000000001000";
    private static final String SEND = "4143 00000000 00000000 00000001 00000000";
    private static final String READ = "4141 00000000 00000001 00000001 00000000";
    private static final String READ_HEADER = "00000011 0000000000002000 00000400 00000022 0000000000003000";
    private static final String DATA = "ab".repeat(16);

    @Test
    void aTerminateIsTheOnlyMessageOfQueueTwo() {
        assertThat(TerminateMessage.segment(Bytes.hex("20020000")))
                .isEqualTo(Bytes.hex("4147 00000000 00000002 00000001 00000000 20020000"));
        assertThat(TerminateMessage.causeOf(Bytes.hex("12ffc000"))).isEqualTo(new TerminateCause(1, 2, 0xFF));
    }

    @ParameterizedTest
    @CsvSource({"BY_CAUSE, 1/1/00, 1100", "BY_FRAME, 1/1/00, 1100", "BY_FRAME, 0/1/00, 0100"})
    void aRefusedWriteIsQuotedByItsLengthAndTaggedHeader(Headers headers, String cause, String bits) {
        assertThat(payload(cause, headers, WRITE + DATA, 0)).isEqualTo(Bytes.hex(bits + "c000 001e" + WRITE));
    }

    @ParameterizedTest
    @EnumSource(names = {"BY_CAUSE", "BY_FRAME"})
    void aRefusedSendIsQuotedByItsLengthAndUntaggedHeader(Headers headers) {
        assertThat(payload("1/2/02", headers, SEND + DATA, 0)).isEqualTo(Bytes.hex("1202c000 0022" + SEND));
    }

    @ParameterizedTest
    @CsvSource({"BY_CAUSE, 0/1/01, 0101", "BY_FRAME, 1/1/01, 1101"})
    void aRefusedReadIsQuotedWithBothHeaders(Headers headers, String cause, String bits) {
        assertThat(payload(cause, headers, READ + READ_HEADER, 0))
                .isEqualTo(Bytes.hex(bits + "e000 002e" + READ + READ_HEADER));
    }

    @ParameterizedTest
    @CsvSource({"BY_CAUSE, 2/0/02, 20020000", "BY_FRAME, 2/3/02, 23020000"})
    void withNoFrameThereIsOnlyTheCause(Headers headers, String cause, String expected) {
        assertThat(TerminateMessage.payload(TerminateCause.parse(cause), headers, null, 0))
                .isEqualTo(Bytes.hex(expected));
    }

    @ParameterizedTest
    @CsvSource({"BY_CAUSE, 2/0/02", "BY_CAUSE, 0/0/00", "BY_CAUSE, 1/0/00", "NONE, 1/2/02"})
    void mpaErrorsLocalErrorsAndSomeDevicesQuoteNothing(Headers headers, String cause) {
        assertThat(payload(cause, headers, SEND + DATA, 0).from(2)).isEqualTo(Bytes.hex("0000"));
    }

    @Test
    void byCauseOnlyAProtectionErrorQuotesTheReadHeader() {
        assertThat(payload("0/2/06", Headers.BY_CAUSE, READ + READ_HEADER, 0))
                .isEqualTo(Bytes.hex("0206c000 002e" + READ));
    }

    @Test
    void aReadThatFailsPartWayShowsItsProgressExceptOnNes() {
        assertThat(payload("0/1/00", Headers.BY_CAUSE, READ + READ_HEADER, 0x100)
                        .from(24))
                .isEqualTo(Bytes.hex("00000011 0000000000002100 00000300 00000022 0000000000003100"));
        assertThat(payload("0/1/00", Headers.BY_FRAME, READ + READ_HEADER, 0x100)
                        .from(24))
                .isEqualTo(Bytes.hex(READ_HEADER));
    }

    @ParameterizedTest
    @CsvSource({
        "c140, 0, 00, 4",
        "c140, 1, 80, 6",
        "c140, 13, 80, 6",
        "c140, 14, c0, 20",
        "c141, 46, c0, 20",
        "4143, 14, 80, 6",
        "4143, 17, 80, 6",
        "4143, 18, c0, 24",
        "4143, 46, c0, 24",
        "4141, 45, c0, 24",
        "4141, 46, e0, 52",
        "4141, 47, e0, 52"
    })
    void nesCopiesWhatTheFrameIsLongEnoughToHold(String control, int length, String hdrct, int size) {
        Bytes frame =
                Bytes.wrap(Arrays.copyOf(Bytes.hex(control + DATA.repeat(3)).toArray(), length));
        Bytes longest =
                Bytes.hex("2302" + hdrct + "00" + "%04x".formatted(length)).concat(frame);

        assertThat(payload("2/3/02", Headers.BY_FRAME, frame.toHex(), 0)).isEqualTo(longest.slice(0, size));
    }

    private static Bytes payload(String cause, Headers headers, String frame, long bytesAnswered) {
        return TerminateMessage.payload(
                TerminateCause.parse(cause), headers, new DdpSegment(Bytes.hex(frame)), bytesAnswered);
    }
}
