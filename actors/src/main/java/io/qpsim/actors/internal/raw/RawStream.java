package io.qpsim.actors.internal.raw;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.host.PendingCall;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.Deframer;
import io.qpsim.streams.internal.codec.iwarp.Fpdu;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.streams.internal.codec.iwarp.ReceivedPacket;
import io.qpsim.streams.internal.codec.iwarp.StartupContent;
import io.qpsim.streams.internal.model.Content;
import io.qpsim.streams.internal.model.Label;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.tcp.ByteStream;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.RawConnection;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import io.qpsim.wire.Packet;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One connection of a raw host. */
final class RawStream implements RawConnection, ByteStream.Handler {
    private static final int MAX_ULPDU = 0xFFFF;

    private final RawActor host;
    private final String peer;
    private final ConnectionId id;
    private final Origin origin;
    private final PendingCall opened;
    private final Startup ours = new Startup();
    private final Startup theirs = new Startup();
    private final Forger forger = new Forger(theirs);
    private final ArrayDeque<Packet> received = new ArrayDeque<>();
    private Runnable onEstablished = () -> {};
    private @Nullable ByteStream tcp;
    private @Nullable Deframer deframer;
    private List<Integer> cuts = List.of();
    private long position;

    RawStream(RawActor host, String peer, ConnectionId id) {
        this.host = host;
        this.peer = peer;
        this.id = id;
        opened = new PendingCall(host).about(id);
        origin = host.site().origin().withConnection(id);
    }

    void attach(ByteStream stream) {
        tcp = stream;
    }

    void onEstablished(Runnable action) {
        onEstablished = action;
    }

    @Override
    public ConnectionId id() {
        return id;
    }

    @Override
    public Call opened() {
        return opened;
    }

    @Override
    public void emit(Op op, Fields fields) {
        host.checkCaller();
        if (op.isStartupFrame()) {
            emitBytes(forger.startupFrame(op, fields));
        } else if (op.isFpdu()) {
            emitFpdu(forger.ulpdu(op, fields), fields.get(Field.CRC).orElse(true));
        } else {
            throw new VerbsException(Errno.EINVAL, "TCP itself sends " + op + "; emit a start-up frame or an FPDU");
        }
    }

    @Override
    public void emitUlpdu(Bytes ulpdu) {
        host.checkCaller();
        emitFpdu(ulpdu, true);
    }

    @Override
    public void emitBytes(Bytes bytes) {
        host.checkCaller();
        position += ours.feed(bytes).length();
        write(bytes, StartupContent.of(bytes));
    }

    @Override
    public void cutInto(List<Integer> sizes) {
        if (sizes.stream().anyMatch(size -> size < 1)) {
            throw new VerbsException(Errno.EINVAL, "a piece has at least one byte");
        }
        cuts = List.copyOf(sizes);
    }

    @Override
    public Optional<Packet> poll() {
        host.checkCaller();
        Optional<Packet> oldest = host.polled(Optional.ofNullable(received.poll()));
        oldest.filter(Packet::isError).ifPresent(error -> host.showed(origin));
        return oldest;
    }

    @Override
    public void close() {
        host.checkCaller();
        tcp().close();
    }

    @Override
    public void reset() {
        host.checkCaller();
        tcp().abort(true);
    }

    @Override
    public Origin origin() {
        return origin;
    }

    @Override
    public void established() {
        opened.complete(Errno.SUCCESS);
        onEstablished.run();
    }

    @Override
    public void received(Bytes bytes, EventId cause) {
        tcp().consumed(bytes.length());
        boolean hadFrame = theirs.isOver();
        Bytes rest = theirs.feed(bytes);
        if (!hadFrame && theirs.isOver()) {
            arrive(new ReceivedPacket(peer, host.name(), id, theirs.frame()));
        }
        if (!rest.isEmpty()) {
            deframer = deframer != null ? deframer : new Deframer(theirs.modeTowards(ours));
            deframer.feed(rest, this::onSegment, this::onFault);
        }
    }

    @Override
    public void peerClosed() {
        arrive(Op.FIN);
    }

    @Override
    public void failed(ByteStream.Failure failure) {
        boolean reset = failure == ByteStream.Failure.RESET;
        host.emit(origin, new HostEvent.ConnectionFailed(failure.meaning()));
        if (opened.result().isEmpty()) {
            opened.complete(reset ? Errno.ECONNREFUSED : Errno.ETIMEDOUT);
        }
        if (reset) {
            arrive(Op.RST);
        } else {
            host.readyLater();
        }
    }

    private void onFault(ProtocolFault fault) {
        host.emit(origin, new HostEvent.Faulted(fault.condition().meaning(), List.of()));
        onSegment(new DdpSegment(requireNonNull(fault.frame())));
    }

    private void onSegment(DdpSegment segment) {
        forger.saw(segment);
        arrive(new ReceivedPacket(peer, host.name(), id, segment));
    }

    private void arrive(Op op) {
        arrive(new ReceivedPacket(peer, host.name(), id, new Content.Bare(op)));
    }

    private void arrive(Packet packet) {
        received.add(packet);
        host.arrived(origin, new HostEvent.Received(packet));
    }

    private void emitFpdu(Bytes ulpdu, boolean goodCrc) {
        if (ulpdu.length() > MAX_ULPDU) {
            throw new VerbsException(Errno.EINVAL, "the length field of an FPDU holds at most " + MAX_ULPDU);
        }
        ours.skip();
        MpaMode mode = ours.modeTowards(theirs);
        byte[] bytes = mode.frame(ulpdu, position).toArray();
        bytes[bytes.length - 1] ^= (byte) (goodCrc ? 0 : 0xFF);
        Fpdu fpdu = new Fpdu(new DdpSegment(ulpdu), mode, position, Bytes.wrap(bytes));
        position += bytes.length;
        write(fpdu.bytes(), fpdu);
    }

    private void write(Bytes bytes, Content content) {
        Label label = new Label(host.called(origin, new HostEvent.Called("emit " + content.op())), content, 0);
        for (int at = 0, piece = 0; at < bytes.length(); piece++) {
            int size = Math.min(
                    bytes.length() - at, cuts.isEmpty() ? bytes.length() : cuts.get(Math.min(piece, cuts.size() - 1)));
            tcp().write(bytes.slice(at, size), label.piece(at == 0, at + size == bytes.length()));
            at += size;
        }
    }

    private ByteStream tcp() {
        return requireNonNull(tcp);
    }
}
