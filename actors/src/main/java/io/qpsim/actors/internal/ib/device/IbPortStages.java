package io.qpsim.actors.internal.ib.device;

import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.streams.internal.network.Frame;
import io.qpsim.streams.internal.network.WirePacket;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.streams.internal.port.PortPipeline;
import io.qpsim.trace.EventId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The stages of an InfiniBand or RoCE port: routes and CRCs, the link, and the checks of what arrives. */
public final class IbPortStages implements PortPipeline.Stages<IbPortStages.Input, List<Frame>, IbPortStages.Output> {
    public sealed interface Input {}

    record Packets(List<IbPort.Outgoing> train) implements Input {}

    private record Framed(List<IbPort.Outgoing> train, List<WirePacket> frames) implements Input {}

    record Arrived(List<Frame> train) implements Input {}

    public sealed interface Output {}

    /** Packets that came one after the other for one QP number. */
    private record Sound(int qpn, List<IbPort.Incoming> train) implements Output {}

    private record Unsound(IbPort.Refused frame) implements Output {}

    private final Hca hca;
    private final Recipient<IbPort.Incoming> management;

    IbPortStages(Hca hca, Recipient<IbPort.Incoming> management) {
        this.hca = hca;
        this.management = management;
    }

    @Override
    public Input frame(Input input) {
        if (!(input instanceof Packets packets)) {
            return input;
        }
        List<WirePacket> frames = new ArrayList<>(packets.train.size());
        for (IbPort.Outgoing packet : packets.train) {
            frames.add(hca.port.frame(packet));
        }
        return new Framed(packets.train, frames);
    }

    @Override
    public List<Frame> drive(Input input, EventId cause) {
        if (!(input instanceof Framed framed)) {
            return ((Arrived) input).train;
        }
        for (int i = 0; i < framed.frames.size(); i++) {
            IbPort.Outgoing packet = framed.train.get(i);
            hca.site
                    .port()
                    .send(framed.frames.get(i), packet.again(), packet.origin(), packet.cause(), packet.ticket());
        }
        return List.of();
    }

    @Override
    public List<Output> deframe(List<Frame> received) {
        List<Output> outputs = new ArrayList<>();
        Sound open = null;
        for (int i = 0; i < received.size(); i++) {
            IbPort.Arrival arrival =
                    hca.port.check(received.get(i).bytes(), received.get(i).cause());
            if (arrival instanceof IbPort.Incoming incoming) {
                int qpn = incoming.packet().getInt(IbField.DEST_QP);
                if (open == null || open.qpn != qpn) {
                    open = new Sound(qpn, new ArrayList<>());
                    outputs.add(open);
                }
                open.train.add(incoming);
            } else {
                open = null;
                outputs.add(new Unsound((IbPort.Refused) arrival));
            }
        }
        return outputs;
    }

    @Override
    public boolean isFault(Output output) {
        return output instanceof Unsound;
    }

    @Override
    public void toTerminator(Output fault) {
        IbPort.Refused refused = ((Unsound) fault).frame;
        hca.terminator.signals.tell(refused.why(), refused.cause());
    }

    @Override
    public void toQp(Output output) {
        int qpn = ((Sound) output).qpn;
        List<IbPort.Incoming> train = ((Sound) output).train;
        if (qpn == Groups.QPN) {
            train.forEach(this::toGroup);
            return;
        }
        Recipient<IbQpSignal> qp = hca.qps.get(qpn);
        if (qp != null) {
            qp.tell(new IbQpSignal.Inbound(train), EventId.NONE);
        } else {
            train.forEach(incoming -> management.tell(incoming, incoming.cause()));
        }
    }

    private void toGroup(IbPort.Incoming incoming) {
        List<Integer> attached =
                incoming.frame().destination().map(hca.groups::of).orElse(List.of());
        attached.stream()
                .flatMap(qpn -> Stream.ofNullable(hca.qps.get(qpn)))
                .forEach(qp -> qp.tell(new IbQpSignal.Inbound(List.of(incoming)), EventId.NONE));
        if (attached.isEmpty()) {
            management.tell(incoming, incoming.cause());
        }
    }
}
