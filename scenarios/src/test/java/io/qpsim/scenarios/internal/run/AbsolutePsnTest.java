package io.qpsim.scenarios.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Transport;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Op;
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Patterns count PSNs from the requester's first, so only the frames can show which that was. */
class AbsolutePsnTest {
    /** Behind the Ethernet, IPv4 and UDP headers, and nine bytes of the BTH. */
    private static final int PSN_IN_FRAME = 14 + 20 + 8 + 9;

    private static final int MAD_HEADER = 24;

    @Test
    @Tag("REQ-1")
    void psnsStartAtSqPsnAndWrap() {
        assertThat(sentOnRoce("psns-wrap.yaml"))
                .filteredOn(sent -> sent.packet().from().equals("client"))
                .map(sent -> u24(sent.frame(), PSN_IN_FRAME))
                .containsExactly(0xFFFFFD, 0xFFFFFE, 0xFFFFFF, 2, 3);
    }

    @Test
    @Tag("CM-2")
    void eachSideStartsAtThePsnThatTheOtherAnnounced() {
        List<WireEvent.Sent> all = sentOnRoce("cm-starting-psns.yaml");
        int ofRequest = announced(all, Op.CM_REQ, 44);
        int ofReply = announced(all, Op.CM_REP, 20);

        assertThat(ofRequest).isNotEqualTo(ofReply);
        assertThat(all)
                .filteredOn(sent -> sent.packet().op() == Op.SEND)
                .map(sent -> sent.packet().from() + " " + u24(sent.frame(), PSN_IN_FRAME))
                .containsExactly("client " + ofReply, "server " + ofRequest);
    }

    private static int announced(List<WireEvent.Sent> all, Op op, int offset) {
        Bytes mad = all.stream()
                .filter(sent -> sent.packet().op() == op)
                .findFirst()
                .flatMap(sent -> sent.packet().get(Field.PAYLOAD))
                .orElseThrow();
        return u24(mad, MAD_HEADER + offset);
    }

    private static int u24(Bytes bytes, int offset) {
        return Integer.parseInt(bytes.slice(offset, 3).toHex(), 16);
    }

    private static List<WireEvent.Sent> sentOnRoce(String file) {
        Scenario scenario = Suite.SCENARIOS.stream()
                .filter(each -> each.file().endsWith("ib/" + file) && each.transport() == Transport.ROCE)
                .findFirst()
                .orElseThrow();
        List<WireEvent.Sent> all = new ArrayList<>();
        Runner.run(
                scenario,
                1,
                false,
                simulation -> simulation.observe(event -> {
                    if (event.detail() instanceof WireEvent.Sent sent) {
                        all.add(sent);
                    }
                }));
        return all;
    }
}
