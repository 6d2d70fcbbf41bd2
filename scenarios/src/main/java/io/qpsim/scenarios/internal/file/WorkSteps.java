package io.qpsim.scenarios.internal.file;

import static io.qpsim.scenarios.internal.file.CommonKeys.COUNT;
import static io.qpsim.scenarios.internal.file.CommonKeys.LOCAL;
import static io.qpsim.scenarios.internal.file.CommonKeys.QP;
import static io.qpsim.scenarios.internal.file.CommonKeys.REMOTE;
import static io.qpsim.scenarios.internal.file.CommonKeys.SIGNALED;
import static io.qpsim.scenarios.internal.file.CommonKeys.SIZE;
import static io.qpsim.scenarios.internal.file.CommonKeys.SRQ;
import static io.qpsim.scenarios.internal.file.CommonKeys.TO;
import static io.qpsim.scenarios.internal.file.CommonKeys.WR_ID;
import static io.qpsim.scenarios.internal.file.ModifyStep.QKEY;
import static io.qpsim.scenarios.internal.file.Payloads.DATA;
import static io.qpsim.scenarios.internal.file.Payloads.HEX;

import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Heap;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.verbs.Destination;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.ProtectionDomain;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.Sge;
import io.qpsim.wire.Bytes;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.stream.Collectors;

/** The steps that post work. */
final class WorkSteps {
    private static final String A_KEY = "a number, or the memory whose key is meant.";
    private static final Key<String> LKEY = Values.TEXT.key("lkey", "In place of the buffer's own key: " + A_KEY);
    private static final Key<String> RKEY =
            Values.TEXT.key("rkey", "In place of the remote memory's own key: " + A_KEY);
    private static final Key<String> INVALIDATE =
            Values.TEXT.key("invalidate", "A key for the peer to invalidate: " + A_KEY);
    private static final Form SGE = Form.of(LOCAL.required(), SIZE, LKEY);
    private static final Key<String> SGES =
            Key.of("sges", "The pieces of the buffer.", new Shape.Named("sges", new Shape.ListOf(SGE)));
    private static final Key<Boolean> FENCE =
            Values.FLAG.key("fence", "Whether to wait for earlier Reads and atomics.");
    private static final Key<Boolean> INLINE =
            Values.FLAG.key("inline", "Whether the bytes are copied as the request is posted.");
    private static final Key<Boolean> SOLICITED =
            Values.FLAG.key("solicited", "Whether to set the solicited event bit.");
    private static final Key<Long> IMM = Values.BITS.key("imm", "Immediate data.");
    private static final Key<Long> ADD = Values.BITS.key("add", "What to add.").required();
    private static final Key<Long> ADD_MASK =
            Values.BITS.key("add_mask", "The top bits of the fields in which to add.");
    private static final Key<Long> COMPARE =
            Values.BITS.key("compare", "What to compare with.").required();
    private static final Key<Long> COMPARE_MASK = Values.BITS.key("compare_mask", "The bits to compare.");
    private static final Key<Long> SWAP =
            Values.BITS.key("swap", "What to swap in.").required();
    private static final Key<Long> SWAP_MASK = Values.BITS.key("swap_mask", "The bits to swap.");
    private static final Key<String> PEER_SRQ = SRQ.describedAs(
                    "On an XRC QP, an SRQ of the peer's, such as server.srq.")
            .onInfiniband();
    private static final Key<String> PEER_QP = TO.describedAs("On a UD QP, the destination: server.qp, or server.0x99.")
            .onInfiniband();
    private static final Key<Long> QKEY = Values.number(0, 0xFFFF_FFFFL)
            .key("qkey", "On a UD QP, in place of its own Q_Key.")
            .onInfiniband();
    private static final Map<SendRequest.Flag, Key<Boolean>> FLAGS = new EnumMap<>(Map.of(
            SendRequest.Flag.SIGNALED,
            SIGNALED,
            SendRequest.Flag.FENCE,
            FENCE,
            SendRequest.Flag.SOLICITED,
            SOLICITED,
            SendRequest.Flag.INLINE,
            INLINE));

    private static final long DEFAULT_RECEIVE = 4096;

    private WorkSteps() {}

    /** Gives each request its SGEs. */
    private interface Buffer {
        List<Sge> of(Player player, ProtectionDomain pd);
    }

    static List<StepKind> kinds() {
        Form work = Form.of(QP, COUNT, WR_ID, LOCAL, LKEY, SGES, SIZE);
        Form request = work.and(SIGNALED, FENCE, INLINE, PEER_SRQ, PEER_QP, QKEY);
        Form message = request.and(DATA, HEX, IMM, SOLICITED);
        Form fetch = request.and(REMOTE, RKEY);
        return List.of(
                StepKind.call("recv", "Post a receive.", work.and(SRQ), WorkSteps::receive),
                StepKind.call("send", "Post a Send.", message.and(INVALIDATE), WorkSteps::send),
                StepKind.call("write", "Post an RDMA Write.", message.and(REMOTE, RKEY), WorkSteps::write),
                StepKind.call("read", "Post an RDMA Read.", fetch, WorkSteps::read),
                StepKind.call(
                        "fetch_add", "Post an atomic fetch-and-add.", fetch.and(ADD, ADD_MASK), WorkSteps::fetchAdd),
                StepKind.call(
                        "cmp_swap",
                        "Post an atomic compare-and-swap.",
                        fetch.and(COMPARE, COMPARE_MASK, SWAP, SWAP_MASK),
                        WorkSteps::compareAndSwap));
    }

    /** The keys {@code local} and {@code size}, which defaults to the rest of the region. */
    static Function<Player, Sge> localSge(Keys keys) {
        return localSge(keys, keys.optional(SIZE));
    }

    private static Function<Player, Sge> localSge(Keys keys, Optional<Long> size) {
        References.Within<MemoryRegion> local = keys.get(LOCAL, text -> References.local(keys, text));
        return player -> {
            MemoryRegion region = player.board().get(local.ref());
            return region.sge(local.offset(), size.orElse(Math.max(0, region.size() - local.offset())));
        };
    }

    private static Step receive(Keys keys) {
        keys.atMostOne(QP, SRQ);
        Optional<Ref<Application.Srq>> srq = keys.optionalRef(SRQ, Kind.SRQ);
        Ref<Application.Qp> qp = keys.qp();
        Buffer buffer = sink(keys, keys.has(LOCAL) ? Optional.empty() : Optional.of(DEFAULT_RECEIVE), false);
        Optional<Long> firstId = keys.optional(WR_ID);
        return counted(keys, (player, nth) -> {
            Application.Poster queue = srq.<Application.Poster>map(player.board()::get)
                    .orElseGet(() -> player.application().qp(qp));
            RecvRequest request = new RecvRequest(
                    firstId.map(id -> id + nth).orElse(queue.receivesPosted + 1), buffer.of(player, queue.pd));
            if (queue instanceof Application.Srq shared) {
                shared.verbs.post(request);
            } else {
                ((Application.Qp) queue).verbs.post(request);
            }
            queue.receivesPosted++;
        });
    }

    private static Step send(Keys keys) {
        keys.atMostOne(IMM, INVALIDATE);
        Operation plain =
                keys.optional(IMM).<Operation>map(Operation.SendWithImm::new).orElse(new Operation.Send());
        Optional<Function<Player, MemoryKey>> invalidate =
                keys.optional(INVALIDATE, text -> References.key(keys, text));
        return post(
                keys,
                player -> invalidate
                        .<Operation>map(key -> new Operation.SendWithInvalidate(key.apply(player)))
                        .orElse(plain),
                source(keys));
    }

    private static Step write(Keys keys) {
        Optional<Long> imm = keys.optional(IMM);
        return post(
                keys,
                remote(keys)
                        .andThen(target -> imm.isPresent()
                                ? new Operation.WriteWithImm(target, imm.get())
                                : new Operation.Write(target)),
                source(keys));
    }

    private static Step read(Keys keys) {
        return post(keys, remote(keys).andThen(Operation.Read::new), sink(keys, Optional.empty(), true));
    }

    private static Step fetchAdd(Keys keys) {
        long add = keys.get(ADD);
        long mask = keys.optional(ADD_MASK).orElse(0L);
        return post(
                keys,
                remote(keys).andThen(target -> new Operation.FetchAdd(target, add, mask)),
                sink(keys, Optional.of((long) Long.BYTES), false));
    }

    private static Step compareAndSwap(Keys keys) {
        long compare = keys.get(COMPARE);
        long compareMask = keys.optional(COMPARE_MASK).orElse(-1L);
        long swap = keys.get(SWAP);
        long swapMask = keys.optional(SWAP_MASK).orElse(-1L);
        return post(
                keys,
                remote(keys).andThen(target -> new Operation.CmpSwap(target, compare, compareMask, swap, swapMask)),
                sink(keys, Optional.of((long) Long.BYTES), false));
    }

    private static Step post(Keys keys, Function<Player, Operation> operation, Buffer buffer) {
        Ref<Application.Qp> ref = keys.qp();
        Optional<Long> firstId = keys.optional(WR_ID);
        Set<SendRequest.Flag> flags = FLAGS.entrySet().stream()
                .filter(flag -> keys.flag(flag.getValue(), flag.getKey() == SendRequest.Flag.SIGNALED))
                .map(Map.Entry::getKey)
                .collect(Collectors.toUnmodifiableSet());
        BiFunction<Player, Application.Qp, Optional<Destination>> destination = destination(keys);
        return counted(keys, (player, nth) -> {
            Application.Qp qp = player.application().qp(ref);
            SendRequest request = new SendRequest(
                    firstId.map(id -> id + nth).orElse(qp.sendsPosted + 1),
                    operation.apply(player),
                    buffer.of(player, qp.pd),
                    flags,
                    destination.apply(player, qp));
            qp.verbs.post(request);
            player.application().buffers.posted(qp.verbs, request);
            qp.sendsPosted++;
        });
    }

    /** A UD QP sends with its own Q_Key, and to the QP that it has paired with, unless the step says otherwise. */
    private static BiFunction<Player, Application.Qp, Optional<Destination>> destination(Keys keys) {
        keys.atMostOne(PEER_SRQ, PEER_QP);
        Optional<Function<Player, Integer>> srq = keys.optional(PEER_SRQ, text -> References.srqNumber(keys, text));
        Optional<Function<Player, QpAddress>> to = keys.optional(PEER_QP, text -> References.qpAddress(keys, text));
        int qkey = keys.optional(QKEY, Long::intValue).orElse(Integer.MIN_VALUE);
        return (player, qp) -> {
            if (srq.isPresent()) {
                return Optional.of(new Destination.XrcSrq(srq.get().apply(player)));
            }
            return (to.isPresent()
                            ? Optional.of(to.get().apply(player))
                            : qp.verbs.type() == QpType.UD ? qp.peer : Optional.<QpAddress>empty())
                    .map(address -> new Destination.Datagram(address, qkey));
        };
    }

    private static Step counted(Keys keys, ObjLongConsumer<Player> post) {
        long count = keys.optional(COUNT).orElse(1L);
        return Step.instant(player -> {
            for (long nth = 0; nth < count; nth++) {
                Heap.check(nth);
                post.accept(player, nth);
            }
        });
    }

    private static Function<Player, RemoteAddress> remote(Keys keys) {
        Function<Player, RemoteAddress> remote = keys.has(RKEY) && !keys.has(REMOTE)
                ? References.remote(keys, "0")
                : keys.get(REMOTE, text -> References.remote(keys, text));
        Optional<Function<Player, MemoryKey>> rkey = keys.optional(RKEY, text -> References.key(keys, text));
        return rkey.isEmpty()
                ? remote
                : player -> new RemoteAddress(
                        remote.apply(player).address(), rkey.get().apply(player));
    }

    private static Buffer sink(Keys keys, Optional<Long> defaultSize, boolean ofRead) {
        if (keys.has(SGES)) {
            return list(keys);
        }
        Optional<Long> size = keys.optional(SIZE).or(() -> defaultSize);
        if (keys.has(LOCAL)) {
            Function<Player, Sge> sge = localSge(keys, size);
            return withKey(keys, (player, pd) -> List.of(sge.apply(player)));
        }
        long length = size.orElseGet(() -> keys.get(SIZE));
        return withKey(
                keys, (player, pd) -> List.of(player.application().buffers.sink(pd, length, ofRead)));
    }

    /**
     * With {@code local}, {@code data} and {@code hex} are first stored there, and {@code size} sends what is there.
     */
    private static Buffer source(Keys keys) {
        if (keys.has(SGES)) {
            return list(keys);
        }
        Optional<Contents> contents = Payloads.read(keys, List.of(DATA, HEX, Payloads.SIZED));
        if (!keys.has(LOCAL)) {
            return withKey(
                    keys,
                    (player, pd) -> contents.map(given ->
                                    List.of(player.application().buffers.source(pd, given)))
                            .orElse(List.of()));
        }
        Function<Player, Sge> sge = localSge(keys, contents.map(Contents::length));
        References.Within<MemoryRegion> local = keys.get(LOCAL, text -> References.local(keys, text));
        Optional<Bytes> toStore = contents.filter(given -> !keys.has(SIZE)).map(Contents::bytes);
        return withKey(keys, (player, pd) -> {
            toStore.ifPresent(bytes ->
                    References.regionHolding(player, local, bytes.length()).write(local.offset(), bytes));
            return List.of(sge.apply(player));
        });
    }

    private static Buffer list(Keys keys) {
        keys.atMostOne(SGES, LOCAL, SIZE, DATA, HEX, LKEY);
        List<Buffer> pieces = new ArrayList<>();
        for (Yaml item : keys.items(SGES)) {
            Keys piece = new Keys(item, keys.scope, "an SGE", SGE);
            Function<Player, Sge> sge = localSge(piece);
            pieces.add(withKey(piece, (player, pd) -> List.of(sge.apply(player))));
            keys.needs.addAll(piece.needs);
        }
        return (player, pd) ->
                pieces.stream().flatMap(piece -> piece.of(player, pd).stream()).toList();
    }

    private static Buffer withKey(Keys keys, Buffer buffer) {
        return keys.optional(LKEY, text -> References.key(keys, text))
                .<Buffer>map(lkey -> (player, pd) -> buffer.of(player, pd).stream()
                        .map(sge -> new Sge(sge.address(), sge.length(), lkey.apply(player)))
                        .toList())
                .orElse(buffer);
    }
}
