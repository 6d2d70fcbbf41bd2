package io.qpsim.actors.internal.ib.device;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.actors.internal.adapter.Wqe;
import io.qpsim.actors.internal.ib.transport.QpBench;
import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.config.internal.IbCondition;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import java.util.ArrayDeque;
import java.util.List;
import java.util.stream.Stream;

/** A QP with nothing around it. The standard profile judges each fault before the next event. */
final class Bench extends QpBench implements IbQp.Outputs {
    private static final DeviceProfile PROFILE =
            (DeviceProfile) Settings.defaults().profile("standard");

    final IbQp qp = new IbQp(context, QpState.RESET, this);
    QpState state = QpState.RESET;

    private final ArrayDeque<ProtocolFault> faults = new ArrayDeque<>();

    /** The fixture is a state, after a type or {@code SRQ} if it is not a plain RC QP's, and then any events. */
    Bench(String fixture) {
        super(
                Stream.of(QpType.values())
                        .filter(type -> fixture.startsWith(type + " "))
                        .findFirst()
                        .orElse(QpType.RC),
                fixture.startsWith("SRQ "));
        List<String> parts = List.of(
                fixture.replaceFirst("^(UC|UD|XRC_SEND|XRC_RECV|SRQ) ", "").split(", ", 2));
        QpState start = QpState.valueOf(parts.get(0));
        on(
                switch (start) {
                    case RESET -> null;
                    case INIT -> "to INIT";
                    case RTR -> "to INIT, to RTR";
                    case RTS -> "to INIT, to RTR, to RTS";
                    case SQD -> "to INIT, to RTR, to RTS, to SQD";
                    case SQE -> "to INIT, to RTR, to RTS, post Send badkey";
                    case ERR -> "to INIT, to ERR";
                });
        assertThat(state).isEqualTo(start);
        on(parts.size() > 1 ? parts.get(1) : null);
    }

    /** The attributes that the move needs, and no others. */
    QpAttributes required(QpState target) {
        return required(target, null);
    }

    QpAttributes required(QpState target, QpAttribute omitted) {
        QpType type = context.type;
        boolean serves = type == QpType.RC || type == QpType.XRC_RECV;
        boolean asks = type == QpType.RC || type == QpType.XRC_SEND;
        String names = switch (state + " to " + target) {
            case "RESET to INIT" -> "PKEY_INDEX PORT " + (type == QpType.UD ? "QKEY" : "ACCESS_FLAGS");
            case "INIT to RTR" ->
                (type == QpType.UD ? "" : "AV PATH_MTU DEST_QPN RQ_PSN")
                        + (serves ? " MAX_DEST_RD_ATOMIC MIN_RNR_TIMER" : "");
            case "RTR to RTS" ->
                "SQ_PSN" + (serves || asks ? " TIMEOUT" : "") + (asks ? " RETRY_CNT RNR_RETRY MAX_QP_RD_ATOMIC" : "");
            default -> "";
        };
        QpAttributes attributes = QpAttributes.NONE.withState(target);
        for (QpAttribute attribute : QpAttribute.values()) {
            if (attribute != omitted && List.of(names.split(" ")).contains(attribute.name())) {
                attributes = attributes.and(only(attribute));
            }
        }
        return attributes;
    }

    static QpAttributes only(QpAttribute attribute) {
        if (attribute == QpAttribute.AV) {
            return QpAttributes.NONE.withPeer(PEER);
        }
        return attribute == QpAttribute.ACCESS_FLAGS
                ? QpAttributes.NONE.withAccess(Accessor.EVERY_REMOTE_RIGHT)
                : QpAttributes.NONE.with(
                        attribute, CONNECTED.get(attribute).orElse(attribute == QpAttribute.PORT ? 1 : 0));
    }

    @Override
    protected void input(String event) {
        switch (event) {
            case "drain" -> modify(required(QpState.SQD).with(QpAttribute.EN_SQD_ASYNC_NOTIFY, 1));

            case "CQ overflow" -> qp.onCqOverflow();
            default -> {
                if (event.startsWith("to ")) {
                    modify(required(QpState.valueOf(event.substring("to ".length()))));
                } else {
                    super.input(event);
                }
            }
        }
    }

    private void modify(QpAttributes changes) {
        assertThat(qp.modify(changes)).isEqualTo(Errno.SUCCESS);
    }

    @Override
    protected void post(Wqe<?> wqe) {
        qp.post(wqe);
    }

    @Override
    protected void onPacket(IbPort.Incoming incoming) {
        qp.onPacket(incoming);
    }

    @Override
    protected void onTimer() {
        qp.onTimer();
    }

    @Override
    protected void pump() {
        qp.pump();
        while (!faults.isEmpty()) {
            ProtocolFault fault = faults.remove();
            qp.onVerdict(fault, PROFILE.ib().naks().get((IbCondition) fault.condition()));
            qp.pump();
        }
    }

    @Override
    public void fault(ProtocolFault fault) {
        faults.add(fault);
    }

    @Override
    public void moved(QpState from, QpState to) {
        assertThat(from).isEqualTo(state);
        state = to;
    }

    @Override
    public void async(AsyncEventType event) {
        outputs.add(event.name());
    }

    @Override
    public void discarding(Runnable action) {
        int before = outputs.size();
        action.run();
        outputs.subList(before, outputs.size()).replaceAll(retired -> retired.replace("WR_FLUSH_ERR", "discarded"));
    }

    @Override
    public void connectionFailed(String why) {}
}
