package io.qpsim.actors.internal.observe;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.actors.internal.ib.cm.CmExchange;
import io.qpsim.actors.internal.iwarp.cm.EndpointState;
import io.qpsim.actors.internal.iwarp.rdmap.IwarpState;
import io.qpsim.actors.internal.runtime.Trace;
import io.qpsim.actors.internal.runtime.VirtualClock;
import io.qpsim.streams.internal.codec.iwarp.ReceivedPacket;
import io.qpsim.streams.internal.model.Content;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Invariant;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.Op;
import io.qpsim.wire.Packet;
import io.qpsim.wire.PortAddress;
import io.qpsim.wire.WireEvent;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A check that cannot fire proves nothing, so each is shown a violation here. */
class InvariantsTest {
    private static final ConnectionId CONNECTION =
            new ConnectionId(new PortAddress(new Ipv4Address(1), 1), new PortAddress(new Ipv4Address(2), 2));

    private final Trace trace = new Trace(new VirtualClock(), () -> {});
    private int halts;
    private final Invariants invariants = new Invariants(trace, Set.of(), () -> halts++);

    @BeforeEach
    void observe() {
        trace.observe(invariants);
    }

    @Test
    void anEndpointMayNotSkipStartUp() {
        happens(new Progress.EndpointMoved(EndpointState.CONNECTING, EndpointState.FPDU_MODE));

        assertThat(broken()).contains(Invariant.LEGAL_STATE);
    }

    @Test
    void anInfiniBandEndpointIsNotEstablishedOutOfNothing() {
        happens(new Progress.EndpointMoved(CmExchange.State.IDLE, CmExchange.State.REQ_SENT));
        assertThat(broken()).isEmpty();
        happens(new Progress.EndpointMoved(CmExchange.State.IDLE, CmExchange.State.ESTABLISHED));
        assertThat(broken()).contains(Invariant.LEGAL_STATE);
    }

    @Test
    void aQpLeavesTerminateOnlyForError() {
        happens(new Progress.QpMoved(IwarpState.TERMINATE, IwarpState.ERROR));
        assertThat(broken()).isEmpty();
        happens(new Progress.QpMoved(IwarpState.TERMINATE, IwarpState.IDLE));
        assertThat(broken()).contains(Invariant.LEGAL_STATE);
    }

    @Test
    void onlyOldFpdusMayFollowATerminate() {
        sends(Op.TERMINATE, WireEvent.Transmission.FIRST);
        sends(Op.WRITE, WireEvent.Transmission.RETRANSMISSION);
        sends(Op.TCP_ACK, WireEvent.Transmission.FIRST);
        assertThat(broken()).isEmpty();
        sends(Op.WRITE, WireEvent.Transmission.FIRST);
        assertThat(broken()).contains(Invariant.NOTHING_AFTER_TERMINATE);
    }

    @ParameterizedTest
    @CsvSource({"ATID, FREED_ONCE", "STID, FREED_ONCE", "HWTID, FREED_ONCE", "CONNECT, CONNECT_ANSWERED"})
    void nothingIsFreedOrAnsweredTwice(Progress.Resource resource, Invariant invariant) {
        happens(new Progress.Held(resource, 7, true));
        happens(new Progress.Held(resource, 7, false));
        assertThat(broken()).isEmpty();
        happens(new Progress.Held(resource, 7, false));
        assertThat(broken()).contains(invariant);
    }

    @Test
    void aConnectMayNotStillWaitOnAnIdleNetwork() {
        happens(new Progress.Held(Progress.Resource.CONNECT, CONNECTION, true));

        invariants.checkIdle(false);

        assertThat(broken()).contains(Invariant.CONNECT_ANSWERED);
    }

    @Test
    void anEndpointMayNotBeInStartUpOnAnIdleNetwork() {
        happens(new Progress.EndpointMoved(EndpointState.CONNECTING, EndpointState.MPA_REQ_WAIT));

        invariants.checkIdle(false);

        assertThat(broken()).contains(Invariant.STARTUP_TIMER);
    }

    @ParameterizedTest
    @EnumSource(names = {"ATID", "STID", "HWTID", "ENDPOINT", "LISTENER"})
    void whatIsHeldIsALeakOnlyAfterTearDown(Progress.Resource resource) {
        happens(new Progress.Held(resource, 7, true));
        invariants.checkIdle(false);
        assertThat(broken()).isEmpty();
        invariants.checkIdle(true);
        assertThat(broken()).contains(Invariant.NO_LEAK);
    }

    @Test
    void theFirstViolationStandsAndHaltsTheRunOnce() {
        happens(new HostEvent.InvariantBroken(Invariant.MEMORY_ACCESS, "first"));
        happens(new HostEvent.InvariantBroken(Invariant.RETIRED_ONCE, "second"));

        assertThat(broken()).contains(Invariant.MEMORY_ACCESS);
        assertThat(halts).isOne();
    }

    private void sends(Op op, WireEvent.Transmission transmission) {
        Packet packet = new ReceivedPacket("host", "peer", CONNECTION, new Content.Bare(op));
        happens(new WireEvent.Sent(packet, Bytes.wrap(new byte[64]), transmission, List.of()));
    }

    private void happens(Event.Detail detail) {
        trace.record(EventId.NONE, Origin.of("host").withConnection(CONNECTION), detail);
    }

    private Optional<Invariant> broken() {
        return invariants.broken().map(event -> ((HostEvent.InvariantBroken) event.detail()).invariant());
    }
}
