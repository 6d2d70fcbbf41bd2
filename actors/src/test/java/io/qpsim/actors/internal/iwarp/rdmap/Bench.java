package io.qpsim.actors.internal.iwarp.rdmap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.qpsim.actors.internal.adapter.WorkQueues;
import io.qpsim.actors.internal.adapter.Wqe;
import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.actors.internal.memory.Domain;
import io.qpsim.actors.internal.memory.HostMemory;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.codes.WorkQueue;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.config.internal.FaultKind;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.codec.iwarp.ReadRequest;
import io.qpsim.streams.internal.codec.iwarp.TerminateMessage;
import io.qpsim.streams.internal.model.Credit;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.port.FramingStage;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.SendRequest;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A QP with nothing around it. Its outputs become words, and a verdict comes only when a test asks for it. */
final class Bench implements QpOutputs {
    private static final ProtocolFault BAD_CRC = ProtocolFault.of(Condition.BAD_CRC);
    private static final MpaMode MODE = new MpaMode(true, false);

    final Qp qp;
    QpStatus status = QpStatus.NEW;

    private final DeviceProfile profile;
    private final WorkQueues queues;
    private final List<String> outputs = new ArrayList<>();
    private ProtocolFault raised;
    private int sends;
    private int receives;
    private int reads;
    private int depth = 8;

    /** The fixture is a state, and then any events. */
    Bench(String profileName, String fixture) {
        Domain domain = new Domain();
        profile = (DeviceProfile) Settings.defaults().profile(profileName);
        queues = new WorkQueues(
                domain,
                null,
                srq -> {},
                done -> outputs.add((done.queue() == WorkQueue.SEND ? "wr" : "recv")
                        + done.wqe().sequence() + " " + done.status()));
        HostMemory memory = new HostMemory(new Dice(1, "STags"), how -> fail(how));
        qp = new Qp(new Resources(profile, memory, new Accessor(domain, 1, Accessor.EVERY_REMOTE_RIGHT), queues), this);
        List<String> parts = List.of(fixture.split(", ", 2));
        IwarpState start = IwarpState.valueOf(parts.get(0));
        on(
                switch (start) {
                    case IDLE -> "";
                    case RTS -> "connect";
                    case CLOSING -> "connect, modify SQD";
                    case TERMINATE -> "connect, modify SQE, verdict";
                    case ERROR -> "modify ERR";
                });
        assertThat(status.state()).isEqualTo(start);
        on(parts.size() > 1 ? parts.get(1) : "");
    }

    /** Gives it events, each in a turn of its own, and returns all that it does. */
    String on(String events) {
        outputs.clear();
        for (String event : List.of(events.split(", "))) {
            input(event);
            qp.pump();
        }
        return String.join(", ", outputs);
    }

    private void input(String event) {
        switch (event) {
            case "" -> {}
            case "connect" -> toRts(true);
            case "accept" -> toRts(false);
            case "post Send" -> post(new Operation.Send(), Set.of());
            case "post receive" ->
                queues.post(new Wqe<>(receives, new RecvRequest(receives++, List.of()), null, EventId.NONE));
            case "Send" -> arrive(DdpSegment.finish(DdpSegment.untagged(Opcode.SEND, true, 0, 1, 0, 0)));
            case "post Read" -> post(new Operation.Read(new RemoteAddress(0, new MemoryKey(1))), Set.of());
            case "post fenced Send" -> post(new Operation.Send(), Set.of(SendRequest.Flag.FENCE));
            case "post Invalidate" -> post(new Operation.LocalInvalidate(new MemoryKey(1)), Set.of());
            case "Read" -> arrive(new ReadRequest(1, 0, 0, 1, 0).segment(++reads));
            case "Read of a bad key" -> arrive(new ReadRequest(1, 0, 8, 1, 0).segment(++reads));
            case "Read Response" -> arrive(DdpSegment.finish(DdpSegment.tagged(Opcode.READ_RESPONSE, true, 1, 0, 0)));
            case "depth 0" -> depth = 0;
            case "depth 1" -> depth = 1;
            case "half a Send" -> arrive(DdpSegment.finish(DdpSegment.untagged(Opcode.SEND, false, 0, 1, 0, 0)));
            case "Terminate" -> arrive(TerminateMessage.segment(Bytes.hex("00000000")));
            case "bad CRC" -> qp.onFramingFault(BAD_CRC);
            case "FIN" -> qp.onFin();
            case "timeout" -> qp.onTimedOut();
            case "CQ overflow" -> qp.onCqOverflow();
            case "verdict" -> qp.onVerdict(Verdict.of(raised, profile.terminate(), true));
            case "CRC verdict" -> qp.onVerdict(Verdict.of(BAD_CRC, profile.terminate(), true));
            case "disconnect" -> qp.move(IwarpState.CLOSING, true);
            case "peer close" -> qp.move(IwarpState.CLOSING, false);
            case "closed" -> qp.move(IwarpState.IDLE, false);
            case "aborted" -> qp.move(IwarpState.ERROR, false);
            case "modify rights" -> modify(QpAttributes.NONE.withAccess(Set.of()));
            default -> modify(QpAttributes.NONE.withState(QpState.valueOf(event.replace("modify ", ""))));
        }
    }

    /** An invalidation shows as {@code local} when it takes effect. */
    private void post(Operation operation, Set<SendRequest.Flag> flags) {
        queues.post(new Wqe<>(
                sends,
                new SendRequest(sends++, operation, List.of(), flags),
                null,
                EventId.NONE,
                () -> outputs.add("local"),
                0,
                0));
    }

    private void toRts(boolean initiator) {
        if (!qp.toRts(
                new Agreement(initiator, MODE, MODE, depth, depth, Set.of()),
                1460,
                new Credit(cause -> {}),
                EventId.NONE)) {
            outputs.add("refused");
        }
    }

    private void arrive(Bytes segment) {
        if (qp.admit()) {
            qp.onSegment(new DdpSegment(segment), EventId.NONE);
        }
    }

    private void modify(QpAttributes attributes) {
        Errno result = qp.modify(attributes);
        if (result != Errno.SUCCESS) {
            outputs.add(result.toString());
        }
    }

    @Override
    public void changed(QpStatus before, QpStatus after) {
        assertThat(before).isEqualTo(status);
        status = after;
    }

    @Override
    public void async(AsyncEventType event) {
        outputs.add(event.name());
    }

    @Override
    public void note(Event.Detail detail) {
        if (detail instanceof WireEvent.Dropped) {
            outputs.add("drop");
        }
    }

    /** A Terminate is shown by the first two bytes of its control word: layer and type, then code. */
    @Override
    public void transmit(FramingStage.Ulpdu ulpdu) {
        DdpSegment segment = new DdpSegment(ulpdu.bytes());
        outputs.add(
                segment.opcode() == Opcode.TERMINATE
                        ? "Terminate " + segment.payload().slice(0, 2).toHex()
                        : segment.opcode().name());
    }

    @Override
    public void endTransmission(FramingStage.Then how) {
        outputs.add(how == FramingStage.Then.FINISHED ? "finish" : "detach");
    }

    @Override
    public void raise(ProtocolFault fault) {
        raised = fault;
        outputs.add(
                "raise " + (fault.condition() instanceof FaultKind.TerminateReceived ? "received" : fault.condition()));
    }

    @Override
    public void applied(Verdict verdict) {}

    @Override
    public void endSeen() {
        outputs.add("pass end");
    }

    @Override
    public void terminateSeen(DdpSegment terminate) {}

    @Override
    public void disconnect(boolean abrupt) {
        outputs.add(abrupt ? "abort" : "close");
    }
}
