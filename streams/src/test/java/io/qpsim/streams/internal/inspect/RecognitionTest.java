package io.qpsim.streams.internal.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.streams.Captures;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.MpaFrame;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.inspect.capture.Frame;
import io.qpsim.streams.internal.inspect.story.PassedOver;
import io.qpsim.wire.Bytes;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which TCP streams are taken for iWARP, when the capture lacks their start. */
class RecognitionTest {
    private static final MpaMode CRC = new MpaMode(true, false);
    private final Random random = new Random(1);

    /** Random data has these once in some thousand connections. */
    @ParameterizedTest
    @CsvSource({"1, 96", "2, 2000", "3, 2000"})
    void aFewTaggedHeadersInRandomDataAreLuck(int headers, int snapLength) throws IOException {
        Conversation talk = new Conversation(CRC, 1);
        Bytes data = Bytes.EMPTY;
        for (int i = 0; i < headers; i++) {
            data = data.concat(Bytes.hex("0102 c140")).concat(noise(260));
        }
        talk.send(0, data);
        Outcome outcome = Outcome.of(late(talk).stream()
                .map(frame -> Captures.snapped(frame, snapLength))
                .toList());
        assertThat(outcome.packets()).isEmpty();
        assertThat(outcome.stories()).isEmpty();
        assertThat(outcome.summary().passedOver()).containsExactly(new PassedOver("plain TCP", 1, false));
    }

    @ParameterizedTest
    @CsvSource({"true, 1, 2000", "false, 1, 2000", "true, 2, 96", "false, 9, 96"})
    void realWritesAreFoundFromTheFirst(boolean crc, int writes, int snapLength) throws IOException {
        Conversation talk = new Conversation(new MpaMode(crc, false), 1);
        for (int i = 0; i < writes; i++) {
            talk.fpdu(0, write());
        }
        Outcome outcome = Outcome.of(late(talk).stream()
                .map(frame -> Captures.snapped(frame, snapLength))
                .toList());
        assertThat(outcome.summary().packets()).isEqualTo(writes);
        assertThat(outcome.findings()).isEmpty();
    }

    @Test
    void aWrongCrcBeforeTheFirstRightOneIsAnError() throws IOException {
        Conversation talk = new Conversation(CRC, 1);
        talk.fpdu(0, send(5));
        talk.frames.set(2, Captures.flipped(talk.frames.get(2), 80));
        assertThat(Outcome.of(late(talk)).found()).isEmpty();
        assertThat(Outcome.of(late(talk)).unchecked()).contains("CRCs that do not hold");
        talk.fpdu(0, send(6));
        assertThat(Outcome.of(late(talk)).found()).isEqualTo("1 error MPA-14");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void iwarpIsFoundAfterAnyAmountOfOtherData(boolean withStartup) throws IOException {
        Conversation talk = new Conversation(CRC, 1);
        for (int i = 0; i < 5; i++) {
            talk.send(0, noise(60_000));
        }
        for (int side = 0; withStartup && side < 2; side++) {
            talk.send(side, new MpaFrame(side == 1, false, true, false, 1, null, Bytes.EMPTY).encode());
        }
        talk.fpdu(0, send(1));
        talk.fpdu(0, send(3));
        Outcome outcome = Outcome.of(talk.frames);
        assertThat(outcome.found()).endsWith("error DDP-4");
        assertThat(outcome.summary().framesPassedOver()).isEqualTo(7);
    }

    private static List<Frame> late(Conversation talk) {
        return talk.frames.subList(2, talk.frames.size());
    }

    private Bytes write() {
        return Bytes.hex("c140")
                .concat(noise(4))
                .concat(Bytes.hex("0000000000001000"))
                .concat(noise(300));
    }

    private Bytes send(int msn) {
        return DdpSegment.finish(DdpSegment.untagged(Opcode.SEND, true, 0, msn, 0, 64)
                .put(noise(64).toArray()));
    }

    private Bytes noise(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return Bytes.wrap(bytes);
    }
}
