package io.qpsim.streams.internal.inspect.ib;

import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.Service;
import io.qpsim.streams.internal.codec.ib.Syndrome;
import io.qpsim.streams.internal.inspect.capture.Address;
import io.qpsim.streams.internal.inspect.capture.Carried;
import io.qpsim.streams.internal.inspect.story.Connections;
import io.qpsim.streams.internal.inspect.story.End;
import io.qpsim.streams.internal.inspect.story.Findings;
import io.qpsim.streams.internal.inspect.story.Journal;
import io.qpsim.streams.internal.inspect.story.Totals;
import io.qpsim.streams.internal.inspect.story.TrafficCounter;
import io.qpsim.streams.internal.inspect.story.Unchecked;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The packets from one port to one QP. With the flow in the other direction, once that is known, it is a connection.
 */
final class QpFlow extends Connections.Followed {
    private static final int EMPTY_WEIGHT = 1500;
    private static final int BYTES_PER_QUESTION = 260;
    /** A requester has at most 255 Reads and atomics outstanding, and may ask for the rest of each again. */
    private static final int MOST_QUESTIONS = 512;

    final Journal journal;
    private final Carried.Link link;
    private final Connections connections;
    private final TrafficCounter counter = new TrafficCounter();
    private final RequestFlow requests = new RequestFlow(Source.CAPTURE);
    private final ResponseFlow responses = new ResponseFlow(Source.CAPTURE);
    private final PendingReads asked = new PendingReads(MOST_QUESTIONS);
    private @Nullable QpFlow reverse;
    private @Nullable Service service;
    /** Whether the connection manager has named this QP, and whether it did so in a REQ. */
    private boolean managed;

    private boolean active;
    private int pathMtu;
    private long resent;
    private long openWriteBytes;
    private String ending = "";

    QpFlow(Connections.Key key, int firstFrame, Carried.Link link, Connections connections, Totals totals) {
        super(key, firstFrame);
        this.link = link;
        this.connections = connections;
        journal = new Journal(totals);
    }

    static Connections.Key keyOf(Address from, End to) {
        return new Connections.Key(End.someQp(from), to);
    }

    End source() {
        return reverse == null ? key.from() : reverse.key.to();
    }

    boolean isPaired() {
        return reverse != null;
    }

    boolean isManaged() {
        return managed;
    }

    void pairWith(QpFlow other) {
        reverse = other;
        other.reverse = this;
        pathMtu = other.pathMtu;
    }

    /** The QP's owner has sent a REQ, with a path MTU, or a REP, with 0. */
    void announce(boolean inReq, int firstPsn, int mtu) {
        managed = true;
        active = inReq;
        pathMtu = mtu;
        requests.announce(firstPsn);
    }

    /** The first of each flow counts. */
    void end(String how) {
        ending = ending.isEmpty() ? how : ending;
    }

    /** Its QP is named for another connection. */
    void supersede(int frame) {
        if (reverse == null || reverse.ending.isEmpty()) {
            end(
                    managed
                            ? "none was seen before frame " + frame + " named QP 0x"
                                    + Integer.toHexString(key.to().number()) + " again"
                            : "");
        }
    }

    /** A packet that no QP sees, or whose headers are not in the capture. */
    void countUnread() {
        counter.countPacket();
    }

    void accept(IbPacket packet, Findings.Report report) {
        IbOpcode opcode = packet.opcode();
        counter.countPacket();
        PacketChecks.check(packet, report, () -> provocation(packet));
        if (!packet.isWhole() || opcode.kind() == IbOpcode.Kind.RESERVED) {
            requests.sent().putRefused(packet, report.packet());
            return;
        }
        service = service == null ? opcode.service() : service;
        if (opcode.service() != service) {
            report.error(Rules.PKT_5_SILENT_DROP, opcode + " goes to a QP whose earlier packets were " + service);
            return;
        }
        if (pathMtu > 0 && opcode.carriesPayload() && !opcode.fits(packet.payloadLength(), pathMtu)) {
            report.error(
                    Rules.PKT_3_PAYLOAD_SIZE,
                    opcode + " holds " + packet.payloadLength() + " bytes, but the REQ set a path MTU of " + pathMtu);
        }
        boolean isNew = true;
        if (opcode.isResponse()) {
            acceptResponse(packet, report);
        } else if (service != Service.UD) {
            asked.add(packet, report.packet());
            isNew = requests.accept(packet, report);
        }
        if (isNew) {
            count(packet);
        } else {
            resent++;
        }
    }

    @Override
    public long weight() {
        return EMPTY_WEIGHT
                + journal.weight()
                + requests.sent().weight()
                + requests.answers().weight()
                + (long) BYTES_PER_QUESTION * asked.size();
    }

    @Override
    public void lighten() {
        requests.sent().shrink();
        requests.answers().shrink();
    }

    @Override
    public void finish(boolean early) {
        List<QpFlow> flows = Stream.concat(Stream.of(this), Stream.ofNullable(reverse))
                .distinct()
                .sorted(Comparator.comparingInt(flow -> flow.active ? Integer.MAX_VALUE : flow.firstFrame))
                .toList();
        for (QpFlow flow : flows) {
            connections.remove(flow);
            flow.requests.finish();
            flow.countUnfinishedWrite();
        }
        Optional<Service> kind =
                flows.stream().flatMap(flow -> Stream.ofNullable(flow.service)).findFirst();
        boolean connected = managed || kind.filter(known -> known != Service.UD).isPresent();
        String how = flows.stream()
                .map(flow -> flow.ending)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("; "));
        journal.unchecked(Unchecked.Reason.NO_CM, connected && !managed ? 1 : 0);
        journal.unchecked(Unchecked.Reason.FORGOTTEN, early && connected && how.isEmpty() ? 1 : 0);
        // The flow to the QP that sent the REQ runs against the way in which the connection was made.
        QpFlow first = flows.get(0);
        Journal.tell(
                flows.stream().map(flow -> flow.journal).toList(),
                link + kind.map(known -> " " + known).orElse(""),
                first.active ? first.key.to() : first.source(),
                first.active ? first.source() : first.key.to(),
                flows.stream()
                        .map(flow -> flow.counter.of(flow.source(), flow.resent))
                        .toList(),
                how.isEmpty() && connected ? "no end was seen" : how);
    }

    /** Only the last packet of a Write shows whether it has immediate data, so its bytes wait for that. */
    private void count(IbPacket packet) {
        IbOpcode opcode = packet.opcode();
        if (opcode.kind() != IbOpcode.Kind.WRITE) {
            counter.add(kindOf(packet), opcode.isLast(), packet.payloadLength());
            return;
        }
        if (opcode.isFirst()) {
            countUnfinishedWrite();
        }
        openWriteBytes += packet.payloadLength();
        if (opcode.isLast()) {
            counter.add(kindOf(packet), true, openWriteBytes);
            openWriteBytes = 0;
        }
    }

    private void countUnfinishedWrite() {
        if (openWriteBytes > 0) {
            counter.add("Write", false, openWriteBytes);
            openWriteBytes = 0;
        }
    }

    private void acceptResponse(IbPacket packet, Findings.Report report) {
        if (reverse == null) {
            journal.unchecked(Unchecked.Reason.RESPONSES, packet.opcode().isLast() ? 1 : 0);
        } else {
            responses.accept(packet, reverse.asked, report);
            reverse.requests.answers().accept(packet, report.packet());
        }
        if (packet.has(IbField.SYNDROME) && syndromeOf(packet).isFatal()) {
            end("failed with NAK " + syndromeOf(packet) + " in frame " + report.packet());
        }
    }

    /** A sequence NAK names the packet that was missed, and is provoked by the next that came. */
    private String provocation(IbPacket nak) {
        int psn = nak.getInt(IbField.PSN);
        SentRequests sent = reverse == null ? new SentRequests() : reverse.requests.sent();
        if (!syndromeOf(nak).equals(Syndrome.SEQUENCE_ERROR)) {
            SentRequests.Sent refused = sent.covering(psn);
            return refused == null ? "; no request with that PSN was seen" : "; provoked by " + describe(refused);
        }
        SentRequests.Sent named = sent.at(psn);
        return (named == null ? "" : ", sent in frame " + named.packet())
                + IntStream.rangeClosed(1, 256)
                        .mapToObj(ahead -> sent.at(psn + ahead))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .map(next -> "; provoked by " + describe(next))
                        .orElse("; no later request was seen");
    }

    private static String describe(SentRequests.Sent sent) {
        return "frame " + sent.packet() + " (" + sent.opcode() + ")";
    }

    private static Syndrome syndromeOf(IbPacket packet) {
        return new Syndrome(packet.getInt(IbField.SYNDROME));
    }

    private static String kindOf(IbPacket packet) {
        return switch (packet.opcode().kind()) {
            case SEND -> "Send";
            case WRITE -> packet.has(IbField.IMM) ? "Write with Immediate" : "Write";
            case READ_REQUEST -> "Read Request";
            case READ_RESPONSE -> "Read Response";
            case ACKNOWLEDGE ->
                syndromeOf(packet).isAck() ? "ACK" : syndromeOf(packet).isRnrNak() ? "RNR NAK" : "NAK";
            case ATOMIC_ACKNOWLEDGE -> "Atomic Acknowledge";
            case COMPARE_SWAP -> "Compare and Swap";
            case FETCH_ADD -> "Fetch and Add";
            case RESERVED -> "reserved opcode";
        };
    }
}
