package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.CplStatus;
import io.qpsim.codes.Errno;
import io.qpsim.codes.WcStatus;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import io.qpsim.wire.PortAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The connection manager and its adapter together, seen through their CPL messages. */
class ConnectionManagerTest {
    private static final PortAddress HERE = new PortAddress(End.address(1), End.PORT);
    private static final PortAddress THERE = new PortAddress(End.address(2), End.PORT);

    private final Simulation simulation = Simulation.builder().build();
    private final RawHost raw = simulation.addRawHost("raw", THERE.address());
    private final List<CplMessage> cpl = new ArrayList<>();

    @AfterEach
    void close() {
        simulation.close();
    }

    @Test
    void listenAcceptAndConnectCarryTheDriversOptionWords() {
        Host host = host("cxgb3-t3b");
        End.on(host).acceptFrom(raw, End.PORT, simulation);
        connect(host);
        settle();

        assertThat(bytesOf("PASS_OPEN_REQ"))
                .isEqualTo(Bytes.hex(
                        "01000000 00000000 01010000 1D2F0000 0A000001 00000000 00010001 00100000 00000000 00080000"));
        assertThat(bytesOf("PASS_ACCEPT_RPL"))
                .isEqualTo(Bytes.hex("01000000 00000000 02000000 00008C00 00008C00 0A000002 804D0010 00100000"));
        assertThat(bytesOf("ACT_OPEN_REQ"))
                .isEqualTo(Bytes.hex(
                        "01000000 00000000 03010000 80001D2F 0A000001 0A000002 804D0010 10100000 00000000 00008C00"));
    }

    @ParameterizedTest
    @CsvSource({
        "cxgb3-t3a, PASS_ACCEPT_RPL, 01000000 00000000 02000001 00000000 00000000 0A000003 00010000 00000001",
        "cxgb3-t3b, TID_RELEASE, 01000000 00000000 1A000001 00000000"
    })
    void aSynWithNoL2tEntryIsRefusedInTheChipsOwnWay(String profile, String message, String words) {
        End.on(host(profile, "tids.l2t_entries", "2")).acceptFrom(raw, End.PORT, simulation);
        cpl.clear();

        RawConnection second = simulation.addRawHost("other", End.address(3)).connect(HERE);
        settle();

        assertThat(cpl).extracting(CplMessage::name).containsExactly("PASS_ACCEPT_REQ", message);
        assertThat(bytesOf(message)).isEqualTo(Bytes.hex(words));
        assertThat(second.opened().result()).contains(Errno.ECONNREFUSED);
    }

    @ParameterizedTest
    @CsvSource({"cxgb3-t3a, 0", "cxgb3-t3b, 1"})
    void aHwtidIsReusedAfterItsConnectionAndOnlyAT3bIsToldSo(String profile, int releases) {
        Host host = host(profile);
        End.on(host).acceptFrom(raw, End.PORT, simulation).reset();
        settle();
        End.on(host).acceptFrom(raw, End.PORT + 1, simulation);

        assertThat(fieldOf("PASS_ACCEPT_REQ", "hwtid")).containsExactly(0L, 0L);
        assertThat(fieldOf("TID_RELEASE", "hwtid")).hasSize(releases);
    }

    @ParameterizedTest
    @CsvSource({"cxgb3-t3a, 0", "cxgb3-t3b, 1"})
    void anUnansweredRequestKeepsItsHwtidExceptFromAT3a(String profile, long nextHwtid) {
        Host host = host(profile);
        Listener listener = listen(host, 0);
        request().reset();
        settle();
        End next = End.on(host);
        RawConnection peer = next.acceptFrom(raw, End.PORT + 1, simulation);

        listener.close();
        settle();
        peer.close();
        settle();

        assertThat(fieldOf("PASS_ACCEPT_REQ", "hwtid")).containsExactly(0L, nextHwtid);
        assertThat(next.cmEvents()).containsExactly(CmEventType.DISCONNECTED);
        assertThat(simulation.tearDown()).isEqualTo(Simulation.Outcome.IDLE);
    }

    @Test
    void atidsRunOutAndComeBack() {
        Host host = host("cxgb3-t3b", "tids.atids", "2");
        List<Call> calls = List.of(connect(host), connect(host), connect(host));
        settle();
        Call later = connect(host);
        settle();

        assertThat(calls)
                .map(call -> call.result().orElseThrow())
                .containsExactlyInAnyOrder(Errno.SUCCESS, Errno.SUCCESS, Errno.ENOMEM);
        assertThat(later.result()).contains(Errno.SUCCESS);
        assertThat(fieldOf("ACT_OPEN_REQ", "atid")).hasSize(3).containsOnly(0x10000L, 0x10001L);
    }

    @Test
    void anAtidIsRefusedOnceFewerThanSixteenHwtidsAreLeft() {
        Host host = host("cxgb3-t3b", "tids.hwtids", "17");
        End.on(host).acceptFrom(raw, End.PORT, simulation);
        Call withSixteen = connect(host);
        settle();
        End.on(host).acceptFrom(raw, End.PORT + 1, simulation);
        Call withFifteen = connect(host);
        settle();

        assertThat(withSixteen.result()).contains(Errno.SUCCESS);
        assertThat(withFifteen.result()).contains(Errno.ENOMEM);
    }

    @Test
    void aFailedListenReturnsItsErrnoAndFreesItsStid() {
        Host host = host("cxgb3-t3b", "tids.stids", "2");
        listen(host, 0);

        assertThat(listen(host, 0).opened().result()).contains(Errno.EADDRINUSE);
        Listener second = host.listen(1, 0);
        settle();
        Listener third = host.listen(2, 0);
        settle();

        assertThat(second.opened().result()).contains(Errno.SUCCESS);
        assertThat(third.opened().result()).contains(Errno.ENOMEM);
        assertThat(fieldOf("PASS_OPEN_REQ", "stid")).containsExactly(65536L, 65537L, 65537L);
    }

    @Test
    void closingAListenerReturnsTheAdaptersStatusAndFreesItsStidAnyway() {
        Listener listener = listen(host("cxgb3-t3b"), 0);
        simulation.inject(new Fault.CplError("host", "CLOSE_LISTSRV_RPL", new CplStatus(99)));

        Call close = listener.close();

        assertThat(simulation.tearDown()).isEqualTo(Simulation.Outcome.IDLE);
        assertThat(close.result()).contains(Errno.EIO);
    }

    @Test
    void aBacklogSlotIsFreedByDeliveryAndNotByAnAnswer() {
        Host host = host("standard");
        Listener listener = listen(host, 1);
        List<CmEvent> delivered = new ArrayList<>();
        host.onReady(() -> listener.pollCmEvent().ifPresent(delivered::add));
        RawConnection first = open();
        RawConnection second = open();

        first.emit(Op.MPA_REQUEST, Fields.NONE);
        raw.after(Duration.ofMillis(1), () -> second.emit(Op.MPA_REQUEST, Fields.NONE));
        settle();

        assertThat(delivered).extracting(CmEvent::connection).containsExactly(first.id(), second.id());
    }

    @Test
    void quiescingSetsOneBitOfTheTcbAndHoldsDataBack() {
        End end = End.on(host("cxgb3-t3b"));
        RawConnection peer = end.acceptFrom(raw, End.PORT, simulation);
        end.receive(1, 8);
        end.qp().setQuiesced(true);
        peer.emit(Op.SEND, Fields.NONE);
        settle();
        assertThat(end.statuses()).isEmpty();

        end.qp().setQuiesced(false);
        settle();

        assertThat(end.statuses()).containsExactly(WcStatus.SUCCESS);
        assertThat(fieldOf("SET_TCB_FIELD", "word")).containsExactly(25L, 25L);
        assertThat(fieldOf("SET_TCB_FIELD", "mask")).containsExactly(2L, 2L);
        assertThat(fieldOf("SET_TCB_FIELD", "value")).containsExactly(2L, 0L);
    }

    @Test
    void aBadSetTcbReplyIsOnlyLogged() {
        End end = End.on(host("cxgb3-t3b"));
        end.acceptFrom(raw, End.PORT, simulation);
        simulation.inject(new Fault.CplError("host", "SET_TCB_RPL", new CplStatus(99)));
        cpl.clear();

        end.qp().setQuiesced(true);
        settle();

        assertThat(cpl).extracting(CplMessage::name).containsExactly("SET_TCB_FIELD", "SET_TCB_RPL");
        assertThat(end.qp().state()).isEqualTo(QpState.RTS);
    }

    private Host host(String profile, String... override) {
        simulation.observe(event -> {
            if (event.detail() instanceof CplMessage message) {
                cpl.add(message);
            }
        });
        return simulation.addHost(
                "host",
                HERE.address(),
                End.profile(profile).with(override.length == 0 ? Map.of() : Map.of(override[0], override[1])));
    }

    private Listener listen(Host host, int backlog) {
        Listener listener = host.listen(End.PORT, backlog);
        settle();
        return listener;
    }

    /** To a port on which nothing listens. */
    private static Call connect(Host host) {
        return End.on(host).qp().connect(THERE, ConnectOptions.DEFAULTS);
    }

    /** Leaves the host waiting for a Request, with its timer running. */
    private RawConnection open() {
        RawConnection connection = raw.connect(HERE);
        End.runFor(End.MOMENT, raw, simulation);
        return connection;
    }

    private RawConnection request() {
        RawConnection connection = open();
        connection.emit(Op.MPA_REQUEST, Fields.NONE);
        End.runFor(End.MOMENT, raw, simulation);
        return connection;
    }

    private Bytes bytesOf(String name) {
        return cpl.stream()
                .filter(message -> message.name().equals(name))
                .findFirst()
                .orElseThrow()
                .encode();
    }

    private List<Long> fieldOf(String name, String field) {
        return cpl.stream()
                .filter(message -> message.name().equals(name))
                .map(message -> message.field(field).orElseThrow())
                .toList();
    }

    private void settle() {
        End.settle(simulation);
    }
}
