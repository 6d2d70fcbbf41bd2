package io.qpsim.verbs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.codes.WcStatus;
import io.qpsim.trace.Event;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import io.qpsim.wire.Packet;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.Trigger;
import io.qpsim.wire.WireEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a raw peer gets from a nes host, against a table made from the driver itself. That table lies outside. */
class NesTerminateTest {
    private static final Path TABLE = Path.of(System.getProperty("qpsim.root", ".."))
            .toAbsolutePath()
            .normalize()
            .resolveSibling("shared")
            .resolve("reference/terminate-nes.tsv");
    private static final Bytes TERMINATE_HEADER = Bytes.hex("41 47 00000000 00000002 00000001 00000000");
    private static final Duration DEADLINE = Duration.ofSeconds(1);

    /** The peer's Write, Read Request and Atomic Request, which have no work request at this end. */
    private static final Set<Integer> INBOUND_RDMA = Set.of(0, 1, 10);

    /** Read Response and Atomic Response. */
    private static final Set<Integer> RESPONSES = Set.of(2, 11);

    private record Row(String event, String condition, Bytes cause, WcStatus status, AsyncEventType qpEvent) {
        static Row of(String line) {
            String[] cells = line.split("\t", -1);
            return new Row(
                    cells[0],
                    cells[1],
                    Bytes.hex(cells[2] + cells[3] + cells[4].substring(2)),
                    WcStatus.valueOf(cells[6]),
                    AsyncEventType.valueOf(cells[7]));
        }

        boolean holdsFor(Optional<Bytes> frame) {
            int opcode = opcodeOf(frame);
            return switch (condition) {
                case "always", "otherwise" -> true;
                case "frame" -> frame.isPresent();
                case "tagged" -> frame.filter(bytes -> bytes.u8(0) >= 0x80).isPresent();
                case "opcode_0" -> opcode == 0;
                case "opcode_4_or_6" -> opcode == 4 || opcode == 6;
                case "noframe_or_opcode_gt_7" -> opcode > 7;
                default -> throw new IllegalArgumentException(condition);
            };
        }
    }

    private final Simulation simulation = Simulation.builder().build();
    private final Host host = simulation.addHost("nes", End.address(1), End.profile("nes"));
    private final RawHost raw = simulation.addRawHost("raw", End.address(2));
    private final List<Event> wire = new ArrayList<>();
    private int port = End.PORT;
    private End end;
    private RawConnection peer;

    @AfterEach
    void close() {
        simulation.close();
    }

    @TestFactory
    Stream<DynamicTest> everyRowGivesItsCauseStatusAndEvent() throws IOException {
        assumeTrue(Files.exists(TABLE) || "true".equals(System.getenv("CI")), "there is no " + TABLE);
        List<Row> rows = Files.readAllLines(TABLE).stream().skip(1).map(Row::of).toList();
        assertThat(rows).hasSize(60);
        assertThat(host.profile().adapterEvents())
                .hasSameElementsAs(rows.stream().map(Row::event).toList());
        List<Optional<Bytes>> frames = Stream.concat(
                        Stream.of(Optional.<Bytes>empty()),
                        Stream.of("c140", "4140", "4141", "c142", "4143", "4144", "4146", "4148")
                                .map(control -> Optional.of(frame(control, 46))))
                .toList();

        return rows.stream()
                .map(row -> dynamicTest(row.event + " " + row.condition, () -> {
                    List<Optional<Bytes>> selecting = frames.stream()
                            .filter(frame -> rows.stream()
                                    .filter(other -> other.event.equals(row.event) && other.holdsFor(frame))
                                    .findFirst()
                                    .equals(Optional.of(row)))
                            .toList();
                    assertThat(selecting).isNotEmpty().allSatisfy(frame -> check(row, frame));
                }));
    }

    @ParameterizedTest(name = "{0} of {1} bytes")
    @CsvSource({
        "c140, 0, 00, 0",
        "c140, 1, 80, 2",
        "c140, 13, 80, 2",
        "c140, 14, c0, 16",
        "c140, 15, c0, 16",
        "c141, 46, c0, 16",
        "4143, 1, 80, 2",
        "4143, 14, 80, 2",
        "4143, 17, 80, 2",
        "4143, 18, c0, 20",
        "4143, 46, c0, 20",
        "4141, 17, 80, 2",
        "4141, 18, c0, 20",
        "4141, 45, c0, 20",
        "4141, 46, e0, 48",
        "4141, 47, e0, 48"
    })
    void whatIsCopiedDependsOnTheFrameAlone(String control, int length, String flags, int copied) {
        Bytes frame = frame(control, length);
        Bytes fromMpaLength = Bytes.hex("%04x".formatted(length)).concat(frame);

        for (Map.Entry<String, String> cause : Map.of(
                        "LLP_RECEIVED_MPA_CRC_ERROR", "2302", "AMP_RIGHTS_VIOLATION", "0102")
                .entrySet()) {
            assertThat(provoke(cause.getKey(), Optional.of(frame)).toHex())
                    .isEqualTo(cause.getValue() + flags + "00"
                            + fromMpaLength.slice(0, copied).toHex());
        }
    }

    @Test
    void withNoFrameNothingIsCopied() {
        assertThat(provoke("LLP_RECEIVED_MPA_CRC_ERROR", Optional.empty()).toHex())
                .isEqualTo("23020000");
    }

    @Test
    void aPeerThatNeverClosesIsResetAfterOneSecondAndOnlyThenIsTheErrorReported() {
        connect();
        List<Event> heard = new ArrayList<>();
        simulation.observe(event -> {
            if (event.detail() instanceof WorkCompletion
                    || event.detail() instanceof AsyncEvent
                    || event.detail() instanceof CmEvent) {
                heard.add(event);
            }
        });
        end.receive(1, 8);

        peer.emit(
                Op.WRITE,
                Fields.NONE
                        .with(Field.STAG, 0x1234L)
                        .with(Field.TAGGED_OFFSET, 0x1000L)
                        .with(Field.SIZE, 16L));
        End.settle(simulation);

        assertThat(terminatePayload()).isEqualTo(Bytes.hex("1100C000 001E C140 00001234 0000000000001000"));
        assertThat(End.drain(peer::poll)).extracting(Packet::op).containsExactly(Op.TERMINATE, Op.FIN, Op.RST);
        assertThat(heard).extracting(Event::timeNanos).containsOnly(wire.get(0).timeNanos() + DEADLINE.toNanos());
        assertThat(heard)
                .extracting(Event::detail)
                .satisfiesExactly(
                        first -> assertThat(((WorkCompletion) first).status()).isEqualTo(WcStatus.WR_FLUSH_ERR),
                        second -> assertThat(((AsyncEvent) second).type()).isEqualTo(AsyncEventType.QP_ACCESS_ERR),
                        third -> assertThat(((CmEvent) third).status()).isEqualTo(Errno.SUCCESS));
    }

    @ParameterizedTest
    @CsvSource({
        "0147 00000000 00000002 00000001 00000000, 1000", "c147 00000000 00000002 00000001 00000000, 1000",
        "4247 00000000 00000003 00000001 00000000, 1206", "4147 00000000 00000001 00000002 00000000, 1201",
        "4147 00000000 00000002 00000002 00000001, 1203", "4187 00000000 00000002 00000001 00000001, 1204",
        "4187 00000000 00000002 00000001 00000000, 0205"
    })
    void aMalformedTerminateIsAnsweredForTheFirstCheckThatItFails(String header, String cause) {
        connect();

        peer.emitUlpdu(Bytes.hex(header + "00000000"));
        End.settle(simulation);

        assertThat(terminatePayload().toHex()).startsWith(cause);
        assertThat(end.asyncEvents()).containsExactly(AsyncEventType.QP_FATAL);
    }

    @Test
    void aValidTerminateIsAnsweredWithAFinAndIsFatalWhateverItsCause() {
        connect();

        peer.emitUlpdu(TERMINATE_HEADER.concat(Bytes.hex("01020000")));
        peer.close();
        End.settle(simulation);

        assertThat(End.drain(peer::poll)).extracting(Packet::op).containsExactly(Op.FIN);
        assertThat(end.asyncEvents()).containsExactly(AsyncEventType.QP_FATAL);
        assertThat(end.qp().state()).isEqualTo(QpState.ERR);
    }

    private void check(Row row, Optional<Bytes> frame) {
        assertThat(provoke(row.event, frame).slice(0, 2)).isEqualTo(row.cause);
        assertThat(end.asyncEvents()).containsExactly(row.qpEvent);
        int opcode = opcodeOf(frame);
        WcStatus flush = WcStatus.WR_FLUSH_ERR;
        assertThat(end.completions())
                .extracting(WorkCompletion::wrId, WorkCompletion::status)
                .containsExactlyInAnyOrder(
                        tuple(1L, INBOUND_RDMA.contains(opcode) || RESPONSES.contains(opcode) ? flush : row.status),
                        tuple(2L, flush),
                        tuple(3L, RESPONSES.contains(opcode) ? row.status : flush),
                        tuple(4L, flush));
    }

    /** On a new connection, with two requests on each queue. Returns the payload of the Terminate. */
    private Bytes provoke(String event, Optional<Bytes> frame) {
        connect();
        end.receive(1, 64);
        end.receive(2, 64);
        end.post(3, new Operation.Read(end.region().remote()), 8);
        end.post(4, new Operation.Read(end.region().remote()), 8);
        simulation.inject(new Fault.AdapterEvent(
                "nes", event, Optional.of(Trigger.nth(1, PacketPattern.ANY)), frame.isPresent()));
        peer.emitUlpdu(frame.orElse(frame("4143", 18)));
        End.settle(simulation);
        return terminatePayload();
    }

    private void connect() {
        if (end == null) {
            simulation.observe(event -> {
                if (event.detail() instanceof WireEvent.Sent sent
                        && sent.packet().op() == Op.TERMINATE
                        && sent.packet().from().equals("nes")) {
                    wire.add(event);
                }
            });
        }
        wire.clear();
        end = End.on(host);
        peer = end.acceptFrom(raw, port++, simulation);
    }

    /** Cut from the Ethernet frame by hand, so that no codec of ours comes between. */
    private Bytes terminatePayload() {
        assertThat(wire).hasSize(1);
        Bytes fpdu = ((WireEvent.Sent) wire.get(0).detail()).frame().from(14 + 20 + 20);
        Bytes ulpdu = fpdu.slice(2, fpdu.u16(0));
        assertThat(ulpdu.slice(0, TERMINATE_HEADER.length())).isEqualTo(TERMINATE_HEADER);
        return ulpdu.from(TERMINATE_HEADER.length());
    }

    /** Two control bytes, and then bytes that all differ. */
    private static Bytes frame(String control, int length) {
        String rest = IntStream.range(2, 64).mapToObj("%02x"::formatted).collect(joining());
        return Bytes.hex(control + rest).slice(0, length);
    }

    private static int opcodeOf(Optional<Bytes> frame) {
        return frame.map(bytes -> bytes.u8(1) & 0xF).orElse(Integer.MAX_VALUE);
    }
}
