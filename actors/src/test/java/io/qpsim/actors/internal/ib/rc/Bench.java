package io.qpsim.actors.internal.ib.rc;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.actors.internal.adapter.Wqe;
import io.qpsim.actors.internal.ib.transport.QpBench;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.verbs.QpType;

/** The two halves of an RC QP, with no QP to move them: a fault is only a word. */
final class Bench extends QpBench {
    final RcRequester requester;
    final RcResponder responder;

    Bench(String history) {
        this(history, false);
    }

    Bench(String history, boolean onSrq) {
        super(QpType.RC, onSrq);
        context.apply(CONNECTED);
        requester = new RcRequester(context);
        responder = new RcResponder(context);
        on(history);
    }

    static void check(String history, String event, String outputs) {
        assertThat(new Bench(history).on(event)).isEqualTo(requireNonNullElse(outputs, ""));
    }

    @Override
    protected void post(Wqe<?> wqe) {
        context.queues.post(wqe);
    }

    @Override
    protected void onPacket(IbPort.Incoming incoming) {
        if (incoming.packet().opcode().isResponse()) {
            requester.onResponse(incoming.packet());
        } else {
            responder.onRequest(incoming);
        }
    }

    @Override
    protected void onTimer() {
        requester.onTimer();
    }

    @Override
    protected void pump() {
        responder.pump();
        requester.pump(true);
    }

    @Override
    public void fault(ProtocolFault fault) {
        outputs.add("fault " + fault.condition());
    }
}
