package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import io.qpsim.wire.Packet;
import io.qpsim.wire.PortAddress;
import io.qpsim.wire.WireEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * What a raw peer gets from a siw host, against what Linux sent to the same FPDUs while it ran {@code rping -c -S 32}.
 */
class SiwTerminateTest {
    private static final Path TABLE = Path.of(System.getProperty("qpsim.root", ".."), "linux-peer/siw-terminates.tsv");
    private static final int FPDU_IN_FRAME = 14 + 20 + 20;

    /** The key and address of rping's buffer, where a row needs them to be real. */
    private static final Map<String, String> BUFFERS = Map.of(
            "Write out of bounds", "130d740000005589e6d9b4", "Read Request out of bounds", "a4758400000055fc38c0b4");

    private static final int LOW_BYTE_OF_ADDRESS = 0xC0;

    @TestFactory
    Stream<DynamicTest> everyRecordedFaultDrawsTheRecordedTerminate() throws IOException {
        List<String> rows = Files.readAllLines(TABLE);
        assertThat(rows).hasSize(1 + 17);
        return rows.stream()
                .skip(1)
                .map(row -> row.split("\t", -1))
                .map(cells -> dynamicTest(cells[0], () -> check(cells[0], cells[1], cells[2])));
    }

    private static void check(String fault, String sent, String answer) {
        try (Simulation simulation = Simulation.builder().build()) {
            List<Bytes> terminates = new ArrayList<>();
            simulation.observe(event -> {
                if (event.detail() instanceof WireEvent.Sent onWire
                        && onWire.packet().op() == Op.TERMINATE) {
                    terminates.add(onWire.frame().from(FPDU_IN_FRAME));
                }
            });
            End end = End.on(simulation.addHost("siw", End.address(1), End.profile("siw")));
            RemoteAddress buffer =
                    end.pd().register(32, EnumSet.allOf(Access.class)).remote();
            RawConnection peer = connect(simulation, end);

            String recorded = BUFFERS.get(fault);
            if (recorded == null) {
                peer.emitBytes(Bytes.hex(sent));
                End.settle(simulation);
                assertThat(terminates).containsExactly(Bytes.hex(answer));
            } else {
                peer.emitUlpdu(ulpdu(moved(sent, recorded, buffer)));
                End.settle(simulation);
                assertThat(terminates)
                        .map(SiwTerminateTest::ulpdu)
                        .containsExactly(ulpdu(moved(answer, recorded, buffer)));
            }
            assertThat(End.drain(peer::poll)).extracting(Packet::op).startsWith(Op.TERMINATE, Op.FIN);
        }
    }

    /** As far as rping's first Send, with its one receive posted. */
    private static RawConnection connect(Simulation simulation, End end) {
        RawHost raw = simulation.addRawHost("raw", End.address(2));
        raw.listen(End.PORT);
        end.receive(1, 16);
        end.qp().connect(new PortAddress(raw.address(), End.PORT), ConnectOptions.DEFAULTS);
        End.runFor(End.MOMENT, raw, simulation);
        RawConnection peer = raw.accept().orElseThrow();
        peer.emit(Op.MPA_REPLY, Fields.NONE);
        End.runFor(End.MOMENT, raw, simulation);
        end.post(2, new Operation.Send(), 16);
        End.runFor(End.MOMENT, raw, simulation);
        assertThat(End.drain(peer::poll)).extracting(Packet::op).containsExactly(Op.MPA_REQUEST, Op.SEND);
        return peer;
    }

    /** The FPDU, aimed at the same place in our buffer. */
    private static Bytes moved(String fpdu, String recorded, RemoteAddress buffer) {
        return Bytes.hex(Pattern.compile(recorded + "(..)")
                .matcher(fpdu)
                .replaceFirst(place -> "%08x%016x"
                        .formatted(
                                buffer.rkey().bits(),
                                buffer.address() + Integer.parseInt(place.group(1), 16) - LOW_BYTE_OF_ADDRESS)));
    }

    private static Bytes ulpdu(Bytes fpdu) {
        return fpdu.slice(2, fpdu.u16(0));
    }
}
