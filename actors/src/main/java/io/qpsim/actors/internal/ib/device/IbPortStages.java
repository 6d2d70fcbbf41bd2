package io.qpsim.actors.internal.ib.device;

import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.streams.internal.network.Frame;
import io.qpsim.streams.internal.network.WirePacket;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.streams.internal.port.PortPipeline;
import io.qpsim.streams.internal.port.Trains;
import io.qpsim.trace.EventId;
import java.util.List;
import java.util.stream.Stream;

/** The stages of an InfiniBand or RoCE port: routes and CRCs, the link, and the checks of what arrives. */
public final class IbPortStages implements PortPipeline.Stages<IbPortStages.Input, List<Frame>, List<IbPort.Arrival>> {
    public sealed interface Input {}

    record Packets(List<IbPort.Outgoing> train) implements Input {}

    private record Framed(List<IbPort.Outgoing> train, List<WirePacket> frames) implements Input {}

    record Arrived(List<Frame> train) implements Input {}

    private final Hca hca;
    private final Recipient<IbPort.Incoming> management;

    IbPortStages(Hca hca, Recipient<IbPort.Incoming> management) {
        this.hca = hca;
        this.management = management;
    }

    @Override
    public Input frame(Input input) {
        return input instanceof Packets packets
                ? new Framed(packets.train, Trains.map(packets.train, hca.port::frame))
                : input;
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

    /** Each sound train is for one QP number, and each refused frame goes alone. */
    @Override
    public List<List<IbPort.Arrival>> deframe(List<Frame> received) {
        return Trains.split(
                Trains.map(received, frame -> hca.port.check(frame.bytes(), frame.cause())),
                (first, next) -> first instanceof IbPort.Incoming one
                        && next instanceof IbPort.Incoming other
                        && qpnOf(one) == qpnOf(other));
    }

    @Override
    public boolean isFault(List<IbPort.Arrival> train) {
        return train.get(0) instanceof IbPort.Refused;
    }

    @Override
    public void toTerminator(List<IbPort.Arrival> alone) {
        IbPort.Refused refused = (IbPort.Refused) alone.get(0);
        hca.terminator.signals.tell(refused.why(), refused.cause());
    }

    @Override
    public void toQp(List<IbPort.Arrival> arrivals) {
        List<IbPort.Incoming> train = Trains.map(arrivals, IbPort.Incoming.class::cast);
        if (qpnOf(train.get(0)) == Groups.QPN) {
            train.forEach(this::toGroup);
            return;
        }
        Recipient<IbQpSignal> qp = hca.qps.get(qpnOf(train.get(0)));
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

    private static int qpnOf(IbPort.Incoming incoming) {
        return incoming.packet().getInt(IbField.DEST_QP);
    }
}
