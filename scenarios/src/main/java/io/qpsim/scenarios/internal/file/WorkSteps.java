package io.qpsim.scenarios.internal.file;

import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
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
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The steps that post work. */
final class WorkSteps {
    private static final String WORK = "qp count wr_id local lkey sges size ";
    private static final String SEND_QUEUE = WORK + "signaled fence inline ";
    private static final String PAYLOAD = "data hex imm solicited ";
    private static final long DEFAULT_RECEIVE = 4096;

    private WorkSteps() {}

    /** Gives each request its SGEs. */
    private interface Buffer {
        List<Sge> of(Player player, ProtectionDomain pd);
    }

    static List<StepKind> kinds() {
        return List.of(
                StepKind.call("recv", WORK + "srq", WorkSteps::receive),
                StepKind.call("send", SEND_QUEUE + PAYLOAD + "invalidate", WorkSteps::send)
                        .withInfiniband("srq to qkey"),
                StepKind.call("write", SEND_QUEUE + PAYLOAD + "remote rkey", WorkSteps::write)
                        .withInfiniband("srq to qkey"),
                StepKind.call(
                                "read",
                                SEND_QUEUE + "remote rkey",
                                keys -> post(
                                        keys,
                                        remote(keys).andThen(Operation.Read::new),
                                        sink(keys, Optional.empty(), true)))
                        .withInfiniband("srq to qkey"),
                StepKind.call("fetch_add", SEND_QUEUE + "remote rkey add add_mask", WorkSteps::fetchAdd)
                        .withInfiniband("srq to qkey"),
                StepKind.call(
                                "cmp_swap",
                                SEND_QUEUE + "remote rkey compare compare_mask swap swap_mask",
                                WorkSteps::compareAndSwap)
                        .withInfiniband("srq to qkey"));
    }

    /** The keys {@code local} and {@code size}, which defaults to the rest of the region. */
    static Function<Player, Sge> localSge(Keys keys) {
        return localSge(keys, keys.optional("size", Words::size));
    }

    private static Function<Player, Sge> localSge(Keys keys, Optional<Long> size) {
        References.Within<MemoryRegion> local = keys.get("local", text -> References.local(keys, text));
        return player -> {
            MemoryRegion region = player.board().get(local.ref());
            return region.sge(local.offset(), size.orElse(Math.max(0, region.size() - local.offset())));
        };
    }

    private static Step receive(Keys keys) {
        keys.oneOf("qp", "srq");
        Optional<Ref<Application.Srq>> srq = keys.optionalRef("srq", Kind.SRQ);
        Ref<Application.Qp> qp = keys.qp();
        Buffer buffer = sink(keys, keys.has("local") ? Optional.empty() : Optional.of(DEFAULT_RECEIVE), false);
        Optional<Long> firstId = keys.optional("wr_id", Units::bits);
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
        keys.oneOf("imm", "invalidate");
        Operation plain = keys.optional("imm", Units::bits)
                .<Operation>map(Operation.SendWithImm::new)
                .orElse(new Operation.Send());
        Optional<Function<Player, MemoryKey>> invalidate =
                keys.optional("invalidate", text -> References.key(keys, text));
        return post(
                keys,
                player -> invalidate
                        .<Operation>map(key -> new Operation.SendWithInvalidate(key.apply(player)))
                        .orElse(plain),
                source(keys));
    }

    private static Step write(Keys keys) {
        Optional<Long> imm = keys.optional("imm", Units::bits);
        return post(
                keys,
                remote(keys)
                        .andThen(target -> imm.isPresent()
                                ? new Operation.WriteWithImm(target, imm.get())
                                : new Operation.Write(target)),
                source(keys));
    }

    private static Step fetchAdd(Keys keys) {
        long add = keys.get("add", Units::bits);
        long mask = keys.optional("add_mask", Units::bits).orElse(0L);
        return post(
                keys,
                remote(keys).andThen(target -> new Operation.FetchAdd(target, add, mask)),
                sink(keys, Optional.of((long) Long.BYTES), false));
    }

    private static Step compareAndSwap(Keys keys) {
        long compare = keys.get("compare", Units::bits);
        long compareMask = keys.optional("compare_mask", Units::bits).orElse(-1L);
        long swap = keys.get("swap", Units::bits);
        long swapMask = keys.optional("swap_mask", Units::bits).orElse(-1L);
        return post(
                keys,
                remote(keys).andThen(target -> new Operation.CmpSwap(target, compare, compareMask, swap, swapMask)),
                sink(keys, Optional.of((long) Long.BYTES), false));
    }

    private static Step post(Keys keys, Function<Player, Operation> operation, Buffer buffer) {
        Ref<Application.Qp> ref = keys.qp();
        Optional<Long> firstId = keys.optional("wr_id", Units::bits);
        Set<SendRequest.Flag> flags = Stream.of(SendRequest.Flag.values())
                .filter(flag -> keys.flag(Words.fold(flag.name()), flag == SendRequest.Flag.SIGNALED))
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
        keys.oneOf("srq", "to");
        Optional<Function<Player, Integer>> srq = keys.optional("srq", text -> References.srqNumber(keys, text));
        Optional<Function<Player, QpAddress>> to = keys.optional("to", text -> References.qpAddress(keys, text));
        int qkey = keys.optional("qkey", text -> (int) Units.number(text, 0, 0xFFFF_FFFFL))
                .orElse(Integer.MIN_VALUE);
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
        long count = keys.optional("count", Words::count).orElse(1L);
        return Step.instant(player -> {
            for (long nth = 0; nth < count; nth++) {
                post.accept(player, nth);
            }
        });
    }

    private static Function<Player, RemoteAddress> remote(Keys keys) {
        Function<Player, RemoteAddress> remote = keys.has("rkey") && !keys.has("remote")
                ? References.remote(keys, "0")
                : keys.get("remote", text -> References.remote(keys, text));
        Optional<Function<Player, MemoryKey>> rkey = keys.optional("rkey", text -> References.key(keys, text));
        return rkey.isEmpty()
                ? remote
                : player -> new RemoteAddress(
                        remote.apply(player).address(), rkey.get().apply(player));
    }

    private static Buffer sink(Keys keys, Optional<Long> defaultSize, boolean ofRead) {
        if (keys.has("sges")) {
            return list(keys);
        }
        Optional<Long> size = keys.optional("size", Words::size).or(() -> defaultSize);
        if (keys.has("local")) {
            Function<Player, Sge> sge = localSge(keys, size);
            return withKey(keys, (player, pd) -> List.of(sge.apply(player)));
        }
        long length = size.orElseGet(() -> keys.get("size", Words::size));
        return withKey(
                keys, (player, pd) -> List.of(player.application().buffers.sink(pd, length, ofRead)));
    }

    /** With {@code local}, {@code data} and {@code hex} are first stored there, and {@code size} sends what is there. */
    private static Buffer source(Keys keys) {
        if (keys.has("sges")) {
            return list(keys);
        }
        Optional<Contents> contents = Payloads.read(keys, "data", "hex", "size");
        if (!keys.has("local")) {
            return withKey(
                    keys,
                    (player, pd) -> contents.map(given ->
                                    List.of(player.application().buffers.source(pd, given)))
                            .orElse(List.of()));
        }
        Function<Player, Sge> sge = localSge(keys, contents.map(Contents::length));
        References.Within<MemoryRegion> local = keys.get("local", text -> References.local(keys, text));
        Optional<Bytes> toStore = contents.filter(given -> !keys.has("size")).map(Contents::bytes);
        return withKey(keys, (player, pd) -> {
            toStore.ifPresent(bytes ->
                    ExpectSteps.regionHolding(player, local, bytes.length()).write(local.offset(), bytes));
            return List.of(sge.apply(player));
        });
    }

    private static Buffer list(Keys keys) {
        keys.oneOf("sges", "local", "size", "data", "hex", "lkey");
        List<Buffer> pieces = new ArrayList<>();
        for (Yaml item : keys.items("sges")) {
            Keys piece = new Keys(item, keys.scope, "an SGE", "local size lkey");
            Function<Player, Sge> sge = localSge(piece);
            pieces.add(withKey(piece, (player, pd) -> List.of(sge.apply(player))));
            keys.needs.addAll(piece.needs);
        }
        return (player, pd) ->
                pieces.stream().flatMap(piece -> piece.of(player, pd).stream()).toList();
    }

    private static Buffer withKey(Keys keys, Buffer buffer) {
        return keys.optional("lkey", text -> References.key(keys, text))
                .<Buffer>map(lkey -> (player, pd) -> buffer.of(player, pd).stream()
                        .map(sge -> new Sge(sge.address(), sge.length(), lkey.apply(player)))
                        .toList())
                .orElse(buffer);
    }
}
