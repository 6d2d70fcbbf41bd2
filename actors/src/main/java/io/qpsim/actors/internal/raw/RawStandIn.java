package io.qpsim.actors.internal.raw;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.Pairs;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.codec.ib.IbContent;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.iwarp.ReceivedPacket;
import io.qpsim.streams.internal.network.WirePacket;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.RawQp;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import io.qpsim.wire.Packet;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;

/** One QP of a raw host. */
final class RawStandIn implements RawQp {
    /** That of hfi1 scripts. It stands for the default partition, whatever that is called on the fabric. */
    private static final int SCRIPT_P_KEY = 0x8001;

    private final IbRawActor host;
    private final QpAddress address;
    private final String peerName;
    private final Peer peer;
    private final IbForger forger;
    private final Origin origin;
    private final ArrayDeque<IbContent> received = new ArrayDeque<>();

    RawStandIn(IbRawActor host, QpAddress address, String peerName, Peer peer, int firstPsn) {
        this.host = host;
        this.address = address;
        this.peerName = peerName;
        this.peer = peer;
        forger = new IbForger(address.qpn(), firstPsn, peer);
        origin = host.site().origin().withConnection(Pairs.between(address, peer.address()));
    }

    @Override
    public QpAddress address() {
        return address;
    }

    @Override
    public Peer peer() {
        return peer;
    }

    @Override
    public ConnectionId id() {
        return requireNonNull(origin.connection());
    }

    @Override
    public Call opened() {
        return () -> Optional.of(Errno.SUCCESS);
    }

    @Override
    public void emit(Op op, Fields fields) {
        IbContent content = forger.packet(op, fields, received.stream().map(IbContent::packet));
        WirePacket packet = host.port.frame(outgoing(content));
        send(fields.get(Field.CRC).orElse(true) ? packet : packet.corrupted().orElseThrow());
    }

    @Override
    public void emitUlpdu(Bytes fromBth) {
        send(host.port.frame(outgoing(forger.label(new IbPacket(fromBth), true))));
    }

    @Override
    public void emitBytes(Bytes frame) {
        send(host.port.frame(outgoing(new IbContent(new IbPacket(Bytes.EMPTY), 0)), frame));
    }

    @Override
    public void play(Bytes fromLrh, Fields set, boolean badIcrc) {
        int start = Math.min(IbFrame.bthOffset(fromLrh), fromLrh.length());
        IbPacket packet = new IbPacket(fromLrh.from(start));
        IbContent content = forger.label(packet, true);
        if (packet.has(IbField.PSN)) {
            Fields own = Fields.NONE
                    .with(Field.PSN, packet.get(IbField.PSN))
                    .with(
                            Field.PKEY,
                            packet.get(IbField.P_KEY) == SCRIPT_P_KEY
                                    ? IbPacket.DEFAULT_P_KEY
                                    : packet.get(IbField.P_KEY));
            IbContent scripted = content;
            content =
                    forger.label(content.with(own.and(set.only(scripted::has))).orElseThrow(), true);
            forger.sent(content);
        }
        if (!host.port.isNative()) {
            WirePacket routed = host.port.frame(outgoing(content));
            send(badIcrc ? routed.corrupted().orElseThrow() : routed);
            return;
        }
        byte[] bytes = fromLrh.slice(0, start).concat(content.packet().bytes()).toArray();
        if (bytes.length >= IbFrame.LRH) {
            ByteBuffer.wrap(bytes)
                    .putShort(2, (short)
                            host.port.addresses().lidOf(peer.address().host()))
                    .putShort(6, (short) host.port.addresses().lidOf(address.host()));
        }
        send(host.port.frame(outgoing(content), IbFrame.sealNative(Bytes.wrap(bytes), badIcrc)));
    }

    @Override
    public void cutInto(List<Integer> sizes) {
        if (!sizes.isEmpty()) {
            throw noTcp();
        }
    }

    @Override
    public Optional<Packet> poll() {
        host.checkCaller();
        Optional<IbContent> oldest = host.polled(Optional.ofNullable(received.poll()));
        oldest.ifPresent(content -> forger.saw(content.packet()));
        Optional<Packet> packet = oldest.map(this::asPacket);
        packet.filter(Packet::isError)
                .ifPresent(error -> host.showed(host.site().origin().withConnection(error.connection())));
        return packet;
    }

    @Override
    public void close() {
        throw noTcp();
    }

    @Override
    public void reset() {
        throw noTcp();
    }

    void onPacket(IbPacket packet) {
        IbContent content = forger.label(packet, false);
        received.add(content);
        host.arrived(origin, new HostEvent.Received(asPacket(content)));
    }

    private Packet asPacket(IbContent content) {
        return new ReceivedPacket(peerName, host.name(), id(), content);
    }

    private IbPort.Outgoing outgoing(IbContent content) {
        IbPort.Way way = host.port.wayOf(
                content.packet(), address().qpn(), peer.address().host(), null);
        return new IbPort.Outgoing(way, content, origin, false, EventId.NONE, null);
    }

    private void send(WirePacket packet) {
        host.checkCaller();
        host.site()
                .port()
                .send(packet, false, origin, host.called(origin, new HostEvent.Called("emit " + packet.op())));
    }

    private static VerbsException noTcp() {
        return new VerbsException(Errno.EOPNOTSUPP, "only iWARP has TCP");
    }
}
