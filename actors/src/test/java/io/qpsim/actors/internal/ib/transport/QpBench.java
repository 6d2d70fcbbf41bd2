package io.qpsim.actors.internal.ib.transport;

import static org.assertj.core.api.Assertions.fail;

import io.qpsim.actors.internal.adapter.QpSetup;
import io.qpsim.actors.internal.adapter.Retirement;
import io.qpsim.actors.internal.adapter.SharedQueue;
import io.qpsim.actors.internal.adapter.WorkQueues;
import io.qpsim.actors.internal.adapter.Wqe;
import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.actors.internal.memory.Domain;
import io.qpsim.actors.internal.memory.Grant;
import io.qpsim.actors.internal.memory.HostMemory;
import io.qpsim.codes.Errno;
import io.qpsim.codes.WorkQueue;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.Syndrome;
import io.qpsim.streams.internal.model.Credit;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.Destination;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.verbs.RegionOptions;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.Sge;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A QP context with nothing around it but a clock, a port and one region. Inputs and outputs are words.
 *
 * <p>A packet is a name and a relative PSN, such as {@code SendLast 2}, with {@code !} if it has AckReq. {@code Data}
 * is a Read Response. Requests are numbered from {@code wr0} and receives from {@code recv0}.
 */
public abstract class QpBench implements QpContext.Outputs {
    public static final int MTU = 256;
    /** What a {@code timeout} of 14 stands for. */
    public static final long TIMEOUT_NANOS = 67_108_864;

    protected static final Ipv4Address PEER = new Ipv4Address(0x0A000002);
    /** So that every case of three packets or more crosses the wrap. */
    private static final int FIRST_PSN = 0xFF_FFFE;

    /** All that an RC QP is given on its way to RTS. */
    protected static final QpAttributes CONNECTED = QpAttributes.NONE
            .withPeer(PEER)
            .withAccess(Accessor.EVERY_REMOTE_RIGHT)
            .with(QpAttribute.DEST_QPN, 9)
            .with(QpAttribute.PATH_MTU, MTU)
            .with(QpAttribute.RQ_PSN, FIRST_PSN)
            .with(QpAttribute.SQ_PSN, FIRST_PSN)
            .with(QpAttribute.TIMEOUT, 14)
            .with(QpAttribute.RETRY_CNT, 1)
            .with(QpAttribute.RNR_RETRY, 1)
            .with(QpAttribute.MIN_RNR_TIMER, 12)
            .with(QpAttribute.MAX_QP_RD_ATOMIC, 2)
            .with(QpAttribute.MAX_DEST_RD_ATOMIC, 2);

    /** By operation number. */
    private static final List<String> OPERATIONS = List.of("""
            SendFirst SendMiddle SendLast SendLastImm Send SendImm WriteFirst WriteMiddle WriteLast WriteLastImm Write \
            WriteImm Read DataFirst DataMiddle DataLast Data Ack AtomicAck CmpSwap FetchAdd Reserved""".split(" "));

    /** The first opcode of each service but RC. */
    private static final Map<String, Integer> SERVICES = Map.of("UC", 0x20, "UD", 0x60, "XRC", 0xA0);

    private static final Map<String, Integer> NAKS = Map.of(
            "RnrNak",
            0x21,
            "SequenceNak",
            0x60,
            "InvalidNak",
            0x61,
            "AccessNak",
            0x62,
            "OperationNak",
            0x63,
            "InvalidRdNak",
            0x64);

    public final QpContext context;
    public final List<IbPacket> sent = new ArrayList<>();

    protected final List<String> outputs = new ArrayList<>();

    private final HostMemory memory = new HostMemory(new Dice(1, "keys"), how -> fail(how));
    private final Grant region;
    private final List<Credit.Ticket> inPort = new ArrayList<>();
    private final @Nullable SharedQueue srq;
    private boolean portStalled;
    private long now;
    private long deadline = Long.MAX_VALUE;
    private int sends;
    private int receives;

    protected QpBench(QpType type, boolean onSrq) {
        Domain domain = new Domain();
        boolean xrc = type == QpType.XRC_RECV;
        srq = onSrq || xrc ? new SharedQueue(domain, 1) : null;
        SharedQueue own = xrc ? null : srq;
        region = memory.register(
                domain, RegionOptions.of(1 << 16, EnumSet.range(Access.LOCAL_WRITE, Access.REMOTE_ATOMIC)), false);
        context = new QpContext(
                new QpSetup(
                        8,
                        "qp",
                        type,
                        QpState.RESET,
                        memory,
                        new Accessor(domain, 8, Set.of()),
                        own,
                        xrc ? Map.of(1, srq) : Map.of(),
                        null),
                new WorkQueues(domain, own, low -> outputs.add("SRQ_LIMIT_REACHED"), this::retired),
                MTU,
                new Egress(
                        new Credit(cause -> {}),
                        () -> true,
                        (to, content, again, cause, ticket) -> transmit(content.packet(), ticket)),
                this);
    }

    protected abstract void post(Wqe<?> wqe);

    protected abstract void onPacket(IbPort.Incoming incoming);

    protected abstract void onTimer();

    protected abstract void pump();

    /** Gives it events, each in a turn of its own, and returns all that it does. Null is no event. */
    public String on(String events) {
        outputs.clear();
        for (String event : events == null ? List.<String>of() : List.of(events.split(", "))) {
            input(event);
            pump();
        }
        return String.join(", ", outputs);
    }

    public String after(long nanos) {
        outputs.clear();
        pass(nanos);
        return String.join(", ", outputs);
    }

    public IbPacket lastSent() {
        return sent.get(sent.size() - 1);
    }

    public Bytes load(int offset, int length) {
        return memory.load(region, offset, length);
    }

    public void store(int offset, Bytes bytes) {
        memory.store(region, offset, bytes);
    }

    protected void input(String event) {
        List<String> words = List.of(event.split(" "));
        switch (words.get(0)) {
            case "post" -> post(wqe(words));
            case "share" -> srq.post(receive(words));
            case "limit" -> srq.armLimit(Integer.parseInt(words.get(1)));
            case "set" ->
                context.apply(QpAttributes.NONE.with(QpAttribute.valueOf(words.get(1)), Long.parseLong(words.get(2))));
            case "forbid" -> context.apply(QpAttributes.NONE.withAccess(Set.of()));
            case "deregister" -> memory.free(region);
            case "timer" -> pass(deadline == Long.MAX_VALUE ? 0 : deadline - now);
            case "stall" -> portStalled = true;
            case "resume" -> {
                portStalled = false;
                emptyPort();
            }
            default -> {
                Ipv4Address from = words.contains("stranger") ? new Ipv4Address(0x0A000003) : PEER;
                onPacket(new IbPort.Incoming(
                        from, new IbFrame(null, packet(words)), Bytes.wrap(new byte[64]), EventId.NONE));
            }
        }
    }

    private void pass(long nanos) {
        long until = now + nanos;
        while (deadline <= until) {
            now = deadline;
            stopTimer();
            onTimer();
            pump();
        }
        now = until;
    }

    private Wqe<RecvRequest> receive(List<String> words) {
        return new Wqe<>(receives, new RecvRequest(receives++, sges(words)), null, EventId.NONE);
    }

    private List<Sge> sges(List<String> words) {
        return List.of(new Sge(region.remote().address(), option(words, "size", 8), key(words)));
    }

    /** A bind or an invalidation shows as {@code local} when it takes effect. */
    private Wqe<?> local(List<String> words) {
        Set<SendRequest.Flag> flags = words.contains("fenced") ? Set.of(SendRequest.Flag.FENCE) : Set.of();
        Operation operation = words.get(1).equals("Bind")
                ? new Operation.BindWindow(null, sges(words).get(0), Set.of(), true)
                : new Operation.LocalInvalidate(key(words));
        Runnable effect = () -> {
            Checks.require(!words.contains("badkey"), Errno.EINVAL, "the key is bad");
            outputs.add("local");
        };
        return new Wqe<>(
                sends, new SendRequest(sends++, operation, List.of(), flags), null, EventId.NONE, effect, 0, 0);
    }

    private Wqe<?> wqe(List<String> words) {
        RemoteAddress remote = region.remote();
        if (words.get(1).equals("receive")) {
            return receive(words);
        }
        if (List.of("Bind", "Invalidate").contains(words.get(1))) {
            return local(words);
        }
        Operation operation = switch (words.get(1)) {
            case "Send" -> new Operation.Send();
            case "Write" -> new Operation.Write(remote);
            case "Read" -> new Operation.Read(remote);
            case "FetchAdd" -> new Operation.FetchAdd(remote, 1, 0);
            default -> throw new IllegalArgumentException(words.get(1));
        };
        Set<SendRequest.Flag> flags = words.contains("fenced") ? Set.of(SendRequest.Flag.FENCE) : Set.of();
        Optional<Destination> destination = switch (context.type) {
            case UD -> Optional.of(new Destination.Datagram(new QpAddress(PEER, 9), 0));
            case XRC_SEND -> Optional.of(new Destination.XrcSrq(1));
            case RC, UC, XRC_RECV -> Optional.empty();
        };
        return new Wqe<>(
                sends, new SendRequest(sends++, operation, sges(words), flags, destination), null, EventId.NONE);
    }

    /** A payload is all 0x11. {@code size} is its length, and {@code dma} the length in the RETH. */
    private IbPacket packet(List<String> words) {
        String name = words.get(0);
        int operation = OPERATIONS.indexOf(NAKS.containsKey(name) ? "Ack" : name);
        int service =
                words.stream().mapToInt(word -> SERVICES.getOrDefault(word, 0)).sum();
        IbOpcode opcode = IbOpcode.of(service + operation);
        int size = option(words, "size", opcode.isLast() ? 8 : MTU);
        byte[] payload = new byte[opcode.carriesPayload() ? size : 0];
        Arrays.fill(payload, (byte) 0x11);
        long address = region.remote().address() + option(words, "at", 0);
        return IbPacket.builder(opcode, payload.length)
                .payload(Bytes.wrap(payload))
                .set(IbField.PSN, FIRST_PSN + Long.parseLong(words.get(1).replace("!", "")))
                .set(IbField.ACK_REQ, words.get(1).endsWith("!"))
                .set(IbField.SYNDROME, option(words, "syndrome", NAKS.getOrDefault(name, 0x1F)))
                .set(IbField.VA, address)
                .set(IbField.R_KEY, key(words).bits())
                .set(IbField.DMA_LENGTH, option(words, "dma", size))
                .set(IbField.ATOMIC_VA, address)
                .set(IbField.ATOMIC_R_KEY, key(words).bits())
                .set(IbField.Q_KEY, option(words, "qkey", 0))
                .set(IbField.XRC_SRQ, option(words, "srq", 1))
                .set(IbField.SWAP_OR_ADD, 5)
                .set(IbField.COMPARE, option(words, "compare", 0))
                .build();
    }

    private MemoryKey key(List<String> words) {
        return new MemoryKey(region.remote().rkey().bits() ^ (words.contains("badkey") ? 1 : 0));
    }

    private static int option(List<String> words, String name, int otherwise) {
        return words.stream()
                .filter(word -> word.startsWith(name + "="))
                .map(word -> Integer.decode(word.substring(name.length() + 1)))
                .findFirst()
                .orElse(otherwise);
    }

    private void transmit(IbPacket packet, Credit.Ticket ticket) {
        int syndrome = packet.has(IbField.SYNDROME) ? packet.getInt(IbField.SYNDROME) : 0;
        int kindOfNak = new Syndrome(syndrome).isRnrNak() ? NAKS.get("RnrNak") : syndrome;
        String name = NAKS.keySet().stream()
                .filter(nak -> NAKS.get(nak) == kindOfNak)
                .findFirst()
                .orElse(OPERATIONS.get(packet.opcode().number() & 0x1F));
        long psn = (packet.get(IbField.PSN) - FIRST_PSN) & IbPacket.PSN_MASK;
        outputs.add(name + " " + psn + (packet.isSet(IbField.ACK_REQ) ? "!" : ""));
        sent.add(packet);
        inPort.add(ticket);
        if (!portStalled) {
            emptyPort();
        }
    }

    private void emptyPort() {
        inPort.forEach(ticket -> ticket.onLeft(now, EventId.NONE));
        inPort.clear();
    }

    private void retired(Retirement done) {
        outputs.add(
                (done.queue() == WorkQueue.SEND ? "wr" : "recv") + done.wqe().sequence() + " " + done.status());
    }

    @Override
    public void note(Event.Detail detail) {
        if (detail instanceof WireEvent.Dropped) {
            outputs.add("drop");
        }
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public void startTimer(long nanos) {
        deadline = now + nanos;
    }

    @Override
    public void stopTimer() {
        deadline = Long.MAX_VALUE;
    }

    @Override
    public DeviceProfile.Ib profile() {
        return ((DeviceProfile) Settings.defaults().defaultProfile()).ib();
    }

    @Override
    public int patience() {
        return 1;
    }
}
