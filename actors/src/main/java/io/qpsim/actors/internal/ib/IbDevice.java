package io.qpsim.actors.internal.ib;

import io.qpsim.actors.internal.host.QpMessage;
import io.qpsim.actors.internal.ibcm.CmTable;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.streams.internal.port.PacketPipeline;
import io.qpsim.trace.EventId;
import io.qpsim.wire.WireEvent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The adapter's actor. It owns the port's pipeline, and passes sound packets to their QPs. */
final class IbDevice extends SimActor<IbDevice.Message> {
    sealed interface Message {}

    record Arrived(List<IbPort.Incoming> train) implements Message {}

    record Attach(int qpn, Address<QpMessage> qp) implements Message {}

    record Detach(int qpn) implements Message {}

    private final Hca hca;
    private final Map<Integer, Address<QpMessage>> qps = new HashMap<>();

    IbDevice(Hca hca) {
        super(hca.site, hca.device);
        this.hca = hca;
    }

    @Override
    protected void start() {
        PacketPipeline pipeline = new PacketPipeline(
                materializer(),
                hca.port,
                train -> self().tell(new Arrived(train), EventId.NONE),
                refused -> hca.terminator.tell(new IbTerminator.Refused(refused.why()), refused.cause()),
                hca.site.run()::fail);
        hca.site.port().receiveTrainsWith(pipeline::receive);
        hca.start(pipeline);
    }

    @Override
    protected void handle(Message message) {
        if (message instanceof Arrived arrived) {
            route(arrived.train);
        } else if (message instanceof Attach attach) {
            qps.put(attach.qpn, attach.qp);
        } else if (message instanceof Detach detach) {
            qps.remove(detach.qpn);
        }
    }

    private void route(List<IbPort.Incoming> train) {
        Address<QpMessage> qp = qps.get(train.get(0).packet().getInt(IbField.DEST_QP));
        if (qp != null) {
            tell(qp, new IbQpActor.Inbound(train));
        } else {
            train.forEach(this::toConnectionManager);
        }
    }

    private void toConnectionManager(IbPort.Incoming incoming) {
        causedBy(incoming.cause());
        IbPacket packet = incoming.packet();
        CmMessage.in(packet)
                .filter(mad -> packet.getInt(IbField.Q_KEY) == CmMessage.Q_KEY)
                .ifPresentOrElse(
                        mad -> tell(hca.cm, new CmTable.FromPeer(incoming.from(), mad)),
                        () -> note(
                                hca.site.origin(),
                                new WireEvent.Dropped(
                                        WireEvent.DropReason.NO_CONNECTION, List.of(Rules.PKT_5_SILENT_DROP))));
    }
}
