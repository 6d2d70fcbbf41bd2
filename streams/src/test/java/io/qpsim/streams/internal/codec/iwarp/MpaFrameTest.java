package io.qpsim.streams.internal.codec.iwarp;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Rule;
import io.qpsim.config.internal.DeviceProfile.Rtr;
import io.qpsim.streams.internal.codec.iwarp.MpaFrame.Enhanced;
import io.qpsim.wire.Bytes;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MpaFrameTest {
    private static final Bytes REQUEST = Bytes.utf8("MPA ID Req Frame");
    private static final Bytes REPLY = Bytes.utf8("MPA ID Rep Frame");

    @Test
    void aFrameIsItsKeyFlagsRevisionAndPrivateData() {
        MpaFrame frame = new MpaFrame(true, true, true, true, 1, null, Bytes.utf8("no"));
        Bytes bytes = REPLY.concat(Bytes.hex("e0 01 0002 6e6f"));

        assertThat(frame.encode()).isEqualTo(bytes);
        assertThat(MpaFrame.decode(bytes.concat(Bytes.hex("ffff")), true, 2, 512))
                .isEqualTo(new MpaFrame.Whole(frame, 22));
    }

    @ParameterizedTest
    @CsvSource({"READ, 8010 4010", "WRITE, 8010 8010", "SEND, c010 0010"})
    void theEnhancedWordOpensThePrivateDataAndCountsInItsLength(Rtr rtr, String word) {
        MpaFrame frame = enhanced(new Enhanced(16, 16, true, Set.of(rtr)));
        Bytes bytes = REQUEST.concat(Bytes.hex("50 02 0005" + word + "61"));

        assertThat(frame.encode()).isEqualTo(bytes);
        assertThat(MpaFrame.decode(bytes, false, 2, 512)).isEqualTo(new MpaFrame.Whole(frame, 25));
    }

    @Test
    void withoutPeerToPeerTheRtrBitsAreSentAsZeroAndIgnored() {
        assertThat(enhanced(new Enhanced(1, 2, false, Set.of(Rtr.values()))).encode())
                .isEqualTo(REQUEST.concat(Bytes.hex("50 02 0005 0001 0002 61")));
        assertThat(request("50 02 0004 4001 c002").enhanced()).isEqualTo(new Enhanced(1, 2, false, Set.of()));
    }

    @Test
    void reservedFlagsAreIgnoredAndSoAreRInARequestAndSInRevisionOne() {
        assertThat(request("3f 01 0000")).isEqualTo(request("00 01 0000"));
    }

    @ParameterizedTest
    @CsvSource({
        "true, 2, 40 01 0000, MPA-2",
        "false, 2, 40 00 0000, MPA-3",
        "false, 2, 40 03 0000, MPA-3",
        "false, 2, 40 01 0201, MPA-4",
        "false, 2, 50 02 0003, MPA2-1",
        "false, 1, 50 02 0004, MPA2-3"
    })
    void aBadHeaderIsRefusedBeforeItsPrivateDataArrives(boolean wantsReply, int maxRevision, String rest, String rule) {
        assertThat(MpaFrame.decode(REQUEST.concat(Bytes.hex(rest)), wantsReply, maxRevision, 512))
                .isInstanceOfSatisfying(
                        MpaFrame.Malformed.class, bad -> assertThat(bad.rule()).isEqualTo(new Rule(rule)));
    }

    @Test
    void aFrameIsIncompleteUntilItsLastByte() {
        Bytes bytes = REQUEST.concat(Bytes.hex("40 01 0200" + "00".repeat(512)));

        for (int length = 0; length < bytes.length(); length++) {
            assertThat(MpaFrame.decode(bytes.slice(0, length), false, 2, 512)).isEqualTo(new MpaFrame.Incomplete());
        }
        assertThat(MpaFrame.decode(bytes, false, 2, 512)).isInstanceOf(MpaFrame.Whole.class);
    }

    @Test
    void eitherEndTurnsCrcOnButOnlyTheReceiverAsksForMarkers() {
        MpaFrame both = request("c0 01 0000");
        MpaFrame neither = request("00 01 0000");

        assertThat(MpaMode.agreed(both, neither)).isEqualTo(new MpaMode(true, false));
        assertThat(MpaMode.agreed(neither, both)).isEqualTo(new MpaMode(true, true));
        assertThat(MpaMode.agreed(neither, neither)).isEqualTo(new MpaMode(false, false));
    }

    @Property(seed = "1", tries = 500)
    void anyBytesGiveAVerdictAndAWholeFrameSurvivesEncoding(
            @ForAll byte flags,
            @ForAll @IntRange(max = 3) int revision,
            @ForAll @IntRange(max = 40) int length,
            @ForAll @Size(max = 60) byte[] noise) {
        Bytes header = REQUEST.concat(Bytes.wrap(new byte[] {flags, (byte) revision, 0, (byte) length}));
        MpaFrame.Parsed parsed = MpaFrame.decode(header.concat(Bytes.wrap(noise)), false, 2, 32);

        assertThat(MpaFrame.decode(Bytes.wrap(noise), false, 2, 32)).isNotInstanceOf(MpaFrame.Whole.class);
        if (parsed instanceof MpaFrame.Whole whole) {
            assertThat(MpaFrame.decode(whole.frame().encode(), false, 2, 32)).isEqualTo(whole);
        }
    }

    private static MpaFrame enhanced(Enhanced word) {
        return new MpaFrame(false, false, true, false, 2, word, Bytes.utf8("a"));
    }

    private static MpaFrame request(String afterKey) {
        return ((MpaFrame.Whole) MpaFrame.decode(REQUEST.concat(Bytes.hex(afterKey)), false, 2, 512)).frame();
    }
}
