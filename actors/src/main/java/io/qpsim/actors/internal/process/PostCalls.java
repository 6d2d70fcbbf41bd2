package io.qpsim.actors.internal.process;

import static io.qpsim.actors.internal.process.Operations.named;
import static io.qpsim.actors.internal.process.Operations.plain;

import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.Destination;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.Sge;
import io.qpsim.verbs.VerbsException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists of work requests, as {@code post.c} sends them. The reply says how many were posted. */
final class PostCalls {
    private static final int WR_RDMA_WRITE = 0;
    private static final int WR_RDMA_WRITE_WITH_IMM = 1;
    private static final int WR_SEND = 2;
    private static final int WR_SEND_WITH_IMM = 3;
    private static final int WR_RDMA_READ = 4;
    private static final int WR_CMP_AND_SWP = 5;
    private static final int WR_FETCH_AND_ADD = 6;
    private static final int WR_LOCAL_INV = 7;
    private static final int WR_BIND_MW = 8;
    private static final int WR_SEND_WITH_INV = 9;
    /** By their bits, which are in the order of {@link SendRequest.Flag}. */
    private static final List<Set<SendRequest.Flag>> FLAGS = IntStream.range(0, 16)
            .mapToObj(bits -> Stream.of(SendRequest.Flag.values())
                    .filter(flag -> (bits >> Abi.numberOf(flag) & 1) != 0)
                    .collect(Collectors.toUnmodifiableSet()))
            .toList();

    private PostCalls() {}

    static Map<String, Operations.Handler> all() {
        return Map.ofEntries(
                named("post_send", (process, request) -> {
                    QpCalls.Qp qp = process.objects.get(request.word(), QpCalls.QP);
                    return postEach(request, () -> send(process, qp, request));
                }),
                named("post_recv", (process, request) -> {
                    QpCalls.Qp qp = process.objects.get(request.word(), QpCalls.QP);
                    return postEach(
                            request,
                            () -> qp.verbs()
                                    .post(new RecvRequest(request.word(), sges(process, request, qp.maxRecvSges()))));
                }),
                named("post_srq_recv", (process, request) -> {
                    SrqCalls.Srq srq = process.objects.get(request.word(), SrqCalls.SRQ);
                    return postEach(
                            request,
                            () -> srq.verbs()
                                    .post(new RecvRequest(request.word(), sges(process, request, srq.maxSges()))));
                }),
                plain(
                        "check_room",
                        (process, request) -> process.host.requireRoom(
                                process.objects.get(request.word(), QpCalls.QP).verbs(), request.word())));
    }

    private static Reply postEach(Request request, Runnable postNext) {
        int posted = 0;
        try {
            for (; request.hasMore(); posted++) {
                postNext.run();
            }
            return Reply.of(posted);
        } catch (VerbsException refusal) {
            return Reply.of(posted).failed(refusal);
        }
    }

    private static void send(ProgramProcess process, QpCalls.Qp qp, Request request) {
        long wrId = request.word();
        long bits = request.word();
        Checks.require(bits < FLAGS.size(), Errno.EINVAL, "a send flag is unknown, or asks for a checksum");
        Set<SendRequest.Flag> flags = FLAGS.get((int) bits);
        int opcode = request.number();
        Operation operation = opcode == WR_BIND_MW ? bind(process, request) : operation(process, opcode, request);
        if (operation.isLocal()) {
            qp.verbs()
                    .post(new SendRequest(
                            wrId,
                            operation,
                            List.of(),
                            FLAGS.get((int) bits & ~(1 << Abi.numberOf(SendRequest.Flag.INLINE)))));
            return;
        }
        Optional<Destination> destination = destination(process, qp.verbs().type(), request);
        SendRequest send =
                new SendRequest(wrId, operation, sges(process, request, qp.maxSendSges()), flags, destination);
        if (send.has(SendRequest.Flag.INLINE)) {
            Checks.requireWithin(send.length(), 0, qp.maxInline(), "the size of inline data on this QP");
            qp.verbs().post(new SendRequest(wrId, operation, List.of(), flags, destination), request.bytes());
        } else {
            qp.verbs().post(send);
        }
    }

    /** The last two words are an atomic's operands; or else the immediate data, and the key to invalidate. */
    private static Operation operation(ProgramProcess process, int opcode, Request request) {
        RemoteAddress remote = new RemoteAddress(request.word(), new MemoryKey(request.number()));
        long first = request.word();
        long second = request.word();
        return switch (opcode) {
            case WR_RDMA_WRITE -> new Operation.Write(remote);
            case WR_RDMA_WRITE_WITH_IMM -> new Operation.WriteWithImm(remote, first);
            case WR_SEND -> new Operation.Send();
            case WR_SEND_WITH_IMM -> new Operation.SendWithImm(first);
            case WR_RDMA_READ -> new Operation.Read(remote);
            case WR_CMP_AND_SWP -> new Operation.CmpSwap(remote, first, -1, second, -1);
            case WR_FETCH_AND_ADD -> new Operation.FetchAdd(remote, first, 0);
            case WR_LOCAL_INV -> new Operation.LocalInvalidate(process.key((int) second));
            case WR_SEND_WITH_INV -> new Operation.SendWithInvalidate(new MemoryKey((int) second));
            default -> throw new VerbsException(Errno.EOPNOTSUPP, "there is no request with the opcode " + opcode);
        };
    }

    private static Operation bind(ProgramProcess process, Request request) {
        MemoryCalls.Window window = process.objects.get(request.word(), MemoryCalls.WINDOW);
        window.verbs().chooseKey(request.number() & 0xFF);
        MemoryKey lkey = process.objects
                .unlessNull(request.word(), MemoryCalls.REGION)
                .map(region -> region.verbs.remote().rkey())
                .orElse(new MemoryKey(0));
        Sge range = new Sge(request.word(), request.word() & Long.MAX_VALUE, lkey);
        long access = request.word();
        Checks.require((access & Abi.ZERO_BASED) == 0, Errno.EOPNOTSUPP, "a window cannot be zero-based");
        return new Operation.BindWindow(window.verbs(), range, Abi.access(access), window.isOfOneQp());
    }

    private static Optional<Destination> destination(ProgramProcess process, QpType type, Request request) {
        return switch (type) {
            case UD ->
                Optional.of(process.objects
                        .get(request.word(), MemoryCalls.AH)
                        .at(request.number() & 0xFF_FFFF, request.number()));
            case XRC_SEND -> Optional.of(new Destination.XrcSrq(request.number() & 0xFF_FFFF));
            case RC, UC, XRC_RECV -> Optional.empty();
        };
    }

    private static List<Sge> sges(ProgramProcess process, Request request, int most) {
        int count = request.number();
        Checks.requireWithin(count, 0, Math.min(most, Abi.MOST_SGES), "the number of SGEs on this queue");
        Sge[] sges = new Sge[count];
        Arrays.setAll(sges, unused -> new Sge(request.word(), request.word(), process.key(request.number())));
        return List.of(sges);
    }
}
