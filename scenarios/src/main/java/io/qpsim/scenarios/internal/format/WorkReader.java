package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.*;
import static io.qpsim.scenarios.internal.format.Payloads.DATA;
import static io.qpsim.scenarios.internal.format.Payloads.HEX;

import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.steps.Buffer;
import io.qpsim.scenarios.internal.steps.Operand;
import io.qpsim.scenarios.internal.steps.WorkStep;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.verbs.Destination;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.SendRequest;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads the steps that post work. */
final class WorkReader {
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
    private static final Key<Long> ADD = Values.BITS.required("add", "What to add.");
    private static final Key<Long> ADD_MASK =
            Values.BITS.key("add_mask", "The top bits of the fields in which to add.");
    private static final Key<Long> COMPARE = Values.BITS.required("compare", "What to compare with.");
    private static final Key<Long> COMPARE_MASK = Values.BITS.key("compare_mask", "The bits to compare.");
    private static final Key<Long> SWAP = Values.BITS.required("swap", "What to swap in.");
    private static final Key<Long> SWAP_MASK = Values.BITS.key("swap_mask", "The bits to swap.");
    private static final Key<String> PEER_SRQ = SRQ.describedAs(
                    "On an XRC QP, an SRQ of the peer's, such as server.srq.")
            .onInfiniband();
    private static final Key<String> PEER_QP = TO.describedAs(
                    "On a UD QP, the destination: server.qp, server.0x99, or a group such as 239.1.1.1.")
            .onInfiniband();
    private static final Key<Long> QKEY = Values.number(0, 0xFFFF_FFFFL)
            .key("qkey", "On a UD QP, in place of its own Q_Key.")
            .onInfiniband();
    private static final List<Map.Entry<SendRequest.Flag, Key<Boolean>>> FLAGS = List.of(
            Map.entry(SendRequest.Flag.FENCE, FENCE),
            Map.entry(SendRequest.Flag.SIGNALED, SIGNALED),
            Map.entry(SendRequest.Flag.SOLICITED, SOLICITED),
            Map.entry(SendRequest.Flag.INLINE, INLINE));

    private static final long DEFAULT_RECEIVE = 4096;
    private static final int MULTICAST_QPN = 0xFF_FFFF;
    private static final long MOST_TO_STORE = 64 << 20;

    private WorkReader() {}

    static List<StepKind> kinds() {
        Form work = Form.of(QP, COUNT, WR_ID, LOCAL, LKEY, SGES, SIZE);
        Form request = work.and(SIGNALED, FENCE, INLINE, PEER_SRQ, PEER_QP, QKEY, CommonKeys.GID_INDEX);
        Form message = request.and(DATA, HEX, Payloads.TIMES, IMM, SOLICITED);
        Form fetch = request.and(REMOTE, RKEY);
        return List.of(
                StepKind.call("recv", "Post a receive.").reads(work.and(SRQ), WorkReader::receive),
                StepKind.call("send", "Post a Send.").reads(message.and(INVALIDATE), WorkReader::send),
                StepKind.call("write", "Post an RDMA Write.").reads(message.and(REMOTE, RKEY), WorkReader::write),
                StepKind.call("read", "Post an RDMA Read.").reads(fetch, WorkReader::read),
                StepKind.call("fetch_add", "Post an atomic fetch-and-add.")
                        .reads(fetch.and(ADD, ADD_MASK), WorkReader::fetchAdd),
                StepKind.call("cmp_swap", "Post an atomic compare-and-swap.")
                        .reads(fetch.and(COMPARE, COMPARE_MASK, SWAP, SWAP_MASK), WorkReader::compareAndSwap));
    }

    private static Step receive(Keys keys) {
        keys.atMostOne(QP, SRQ);
        return new WorkStep.Receive(
                keys.optionalRef(SRQ, Kind.SRQ),
                keys.qp(),
                sink(keys, keys.has(LOCAL) ? Optional.empty() : Optional.of(DEFAULT_RECEIVE), false),
                keys.optional(WR_ID),
                keys.count());
    }

    private static Step send(Keys keys) {
        keys.atMostOne(IMM, INVALIDATE);
        Operation plain =
                keys.optional(IMM).<Operation>map(Operation.SendWithImm::new).orElse(new Operation.Send());
        Operand<Operation> operation = keys.has(INVALIDATE)
                ? keys.resolve(INVALIDATE, References::key).map(Operation.SendWithInvalidate::new)
                : new Operand.Fixed<>(plain);
        return post(keys, operation, source(keys));
    }

    private static Step write(Keys keys) {
        Optional<Long> imm = keys.optional(IMM);
        Operand<Operation> operation = remote(keys)
                .map(to -> imm.isPresent() ? new Operation.WriteWithImm(to, imm.get()) : new Operation.Write(to));
        return post(keys, operation, source(keys));
    }

    private static Step read(Keys keys) {
        return post(keys, remote(keys).map(Operation.Read::new), sink(keys, Optional.empty(), true));
    }

    private static Step fetchAdd(Keys keys) {
        long add = keys.get(ADD);
        long mask = keys.getOr(ADD_MASK, 0L);
        return atomic(keys, target -> new Operation.FetchAdd(target, add, mask));
    }

    private static Step compareAndSwap(Keys keys) {
        long compare = keys.get(COMPARE);
        long compareMask = keys.getOr(COMPARE_MASK, -1L);
        long swap = keys.get(SWAP);
        long swapMask = keys.getOr(SWAP_MASK, -1L);
        return atomic(keys, target -> new Operation.CmpSwap(target, compare, compareMask, swap, swapMask));
    }

    private static Step atomic(Keys keys, Function<RemoteAddress, Operation> operation) {
        return post(keys, remote(keys).map(operation), sink(keys, Optional.of((long) Long.BYTES), false));
    }

    /** A UD QP sends with its own Q_Key, unless the step says otherwise. */
    private static Step post(Keys keys, Operand<Operation> operation, Buffer buffer) {
        Ref<Application.Qp> ref = keys.qp();
        Optional<Long> firstId = keys.optional(WR_ID);
        Set<SendRequest.Flag> flags = FLAGS.stream()
                .filter(flag -> keys.getOr(flag.getValue(), flag.getKey() == SendRequest.Flag.SIGNALED))
                .map(Map.Entry::getKey)
                .collect(Collectors.toUnmodifiableSet());
        keys.atMostOne(PEER_SRQ, PEER_QP);
        Optional<Operand<Destination>> srq =
                keys.resolveIfGiven(PEER_SRQ, References::srqNumber).map(number -> number.map(Destination.XrcSrq::new));
        Optional<Operand<QpAddress>> to = keys.resolveIfGiven(PEER_QP, WorkReader::datagramPeer);
        int qkey = keys.optional(QKEY, Long::intValue).orElse(Integer.MIN_VALUE);
        Optional<Operand<Destination>> destination =
                to.isEmpty() ? srq : to.map(peer -> peer.map(qp -> new Destination.Datagram(qp, qkey)));
        return new WorkStep.Post(
                operation,
                buffer,
                ref,
                firstId,
                flags,
                destination,
                qkey,
                keys.optional(CommonKeys.GID_INDEX),
                keys.count());
    }

    private static Operand<QpAddress> datagramPeer(Keys keys, String text) {
        return Ipv4Address.parse(text)
                .filter(Ipv4Address::isMulticast)
                .<Operand<QpAddress>>map(group -> new Operand.Fixed<>(new QpAddress(group, MULTICAST_QPN)))
                .orElseGet(() -> References.qpAddress(keys, text));
    }

    private static Operand<RemoteAddress> remote(Keys keys) {
        Operand<RemoteAddress> remote = keys.has(RKEY) && !keys.has(REMOTE)
                ? References.remote(keys, "0")
                : keys.resolve(REMOTE, References::remote);
        return keys.has(RKEY)
                ? new Operand.Combined<>(
                        remote.map(RemoteAddress::address), keys.resolve(RKEY, References::key), RemoteAddress::new)
                : remote;
    }

    private static Buffer sink(Keys keys, Optional<Long> defaultSize, boolean ofRead) {
        if (keys.has(SGES)) {
            return list(keys);
        }
        Optional<Long> size = keys.optional(SIZE).or(() -> defaultSize);
        return keys.has(LOCAL)
                ? local(keys, size, Optional.empty())
                : withKey(keys, new Buffer.Sink(size.orElseGet(() -> keys.get(SIZE)), ofRead));
    }

    /**
     * With {@code local}, {@code data} and {@code hex} are first stored there, and {@code size} sends what is there.
     */
    private static Buffer source(Keys keys) {
        if (keys.has(SGES)) {
            return list(keys);
        }
        Optional<Contents> contents = Payloads.read(keys, List.of(DATA, HEX, Payloads.SIZED));
        if (keys.has(LOCAL)
                && keys.has(Payloads.TIMES)
                && contents.orElseThrow().length() > MOST_TO_STORE) {
            throw keys.error(
                    Payloads.TIMES,
                    "this is over the limit of 64 MiB for one store; give the bytes to reg_mr, and send them by size");
        }
        if (keys.has(LOCAL)) {
            return local(
                    keys,
                    contents.map(Contents::length),
                    contents.filter(given -> !keys.has(SIZE)).map(Contents::bytes));
        }
        return withKey(keys, contents.<Buffer>map(Buffer.Source::new).orElse(new Buffer.Pieces(List.of())));
    }

    private static Buffer list(Keys keys) {
        keys.atMostOne(SGES, LOCAL, SIZE, DATA, HEX, Payloads.TIMES, LKEY);
        List<Buffer> pieces = new ArrayList<>();
        for (Yaml item : keys.items(SGES)) {
            Keys piece = new Keys(item, keys.scope, "an SGE", SGE);
            pieces.add(local(piece, piece.optional(SIZE), Optional.empty()));
            keys.needs.addAll(piece.needs);
        }
        return new Buffer.Pieces(pieces);
    }

    private static Buffer local(Keys keys, Optional<Long> size, Optional<Bytes> toStore) {
        return withKey(keys, new Buffer.Local(References.local(keys, size), toStore));
    }

    private static Buffer withKey(Keys keys, Buffer buffer) {
        return keys.has(LKEY) ? new Buffer.WithKey(buffer, keys.resolve(LKEY, References::key)) : buffer;
    }
}
