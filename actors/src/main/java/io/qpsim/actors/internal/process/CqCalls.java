package io.qpsim.actors.internal.process;

import static io.qpsim.actors.internal.process.Operations.destroying;
import static io.qpsim.actors.internal.process.Operations.named;
import static io.qpsim.actors.internal.process.Operations.plain;

import io.qpsim.actors.internal.host.HostActor;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.codes.WcStatus;
import io.qpsim.verbs.CompletionChannel;
import io.qpsim.verbs.CompletionQueue;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.VerbsException;
import io.qpsim.verbs.WcOpcode;
import io.qpsim.verbs.WorkCompletion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Completion queues and their channels. */
final class CqCalls {
    static final ObjectTable.Type<Cq> CQ = new ObjectTable.Type<>(ObjectTable.Kind.CQ, Cq.class);
    private static final ObjectTable.Type<CompletionChannel> CHANNEL =
            new ObjectTable.Type<>(ObjectTable.Kind.CHANNEL, CompletionChannel.class);

    private static final int WC_RECV = 0x80;
    private static final int WC_GRH = 1;
    private static final int WC_WITH_IMM = 2;
    private static final int WC_WITH_INV = 8;
    /** A failed completion has no opcode and no length, so a program that reads them gets what no adapter gives. */
    private static final int JUNK_OPCODE = 0x7F;

    private static final long JUNK_LENGTH = 0xDEAD_BEEFL;

    /** On RoCE, NVIDIA's adapters give a datagram's kind in place of its service level, and UCX counts on that. */
    private static final int UDP_OVER_IPV6 = 0x9;

    private static final int UDP_OVER_IPV4 = 0xA;

    record Cq(CompletionQueue verbs, boolean hasChannel) {}

    private CqCalls() {}

    static Map<String, Operations.Handler> all() {
        return Map.ofEntries(
                plain("create_comp_channel", CqCalls::createChannel),
                destroying("destroy_comp_channel", CHANNEL),
                plain("create_cq", CqCalls::create),
                destroying("destroy_cq", CQ),
                plain(
                        "resize_cq",
                        (process, request) ->
                                process.objects.get(request.word(), CQ).verbs.resize(request.number())),
                plain("req_notify_cq", CqCalls::arm),
                named(
                        "get_cq_event",
                        (process, request) -> process.objects
                                .get(request.word(), CHANNEL)
                                .poll()
                                .map(cq -> Reply.of(process.objects.addressOf(cq)))
                                .orElseGet(Reply::nothingYet)),
                named("poll_cq", (process, request) -> poll(process, request.word(), request.number())));
    }

    private static void createChannel(ProgramProcess process, Request request) {
        long address = request.word();
        process.objects.get(request.word(), DeviceCalls.CONTEXT);
        CompletionChannel channel = process.host.createCompletionChannel();
        Descriptor descriptor = process.openChannel(request, channel::isReadable);
        process.objects.put(address, CHANNEL, channel, channel, () -> {
            channel.destroy();
            process.closeChannel(descriptor);
        });
    }

    private static void create(ProgramProcess process, Request request) {
        long address = request.word();
        DeviceCalls.Context context = process.objects.get(request.word(), DeviceCalls.CONTEXT);
        int depth = request.number();
        Optional<CompletionChannel> channel = process.objects.unlessNull(request.word(), CHANNEL);
        Checks.require(request.number() == 0, Errno.EINVAL, "the adapter has only completion vector 0");
        CompletionQueue cq =
                channel.isPresent() ? process.host.createCq(depth, channel.get()) : process.host.createCq(depth);
        process.contextOf.put(cq, context);
        process.objects.put(address, CQ, new Cq(cq, channel.isPresent()), cq, () -> {
            cq.destroy();
            DeviceCalls.forget(process, cq);
        });
    }

    /** Without a channel the event goes nowhere, and the call succeeds. */
    private static void arm(ProgramProcess process, Request request) {
        Cq cq = process.objects.get(request.word(), CQ);
        if (cq.hasChannel) {
            cq.verbs.arm(request.flag());
        }
    }

    /** If the poll would fail, that is left to a call of its own. */
    static Reply pollAfterWait(Reply reply, ProgramProcess process, long cq, int room) {
        try {
            return reply.and(true).and(poll(process, cq, room).results());
        } catch (Misuse | VerbsException refused) {
            return Reply.of().and(true).and(false);
        }
    }

    private static Reply poll(ProgramProcess process, long address, int room) {
        CompletionQueue cq = process.objects.get(address, CQ).verbs;
        List<WorkCompletion> found = new ArrayList<>(1);
        for (boolean more = true; more && found.size() < room; ) {
            more = cq.poll().map(found::add).isPresent();
        }
        Reply reply = Reply.of(found.size());
        found.forEach(done -> put(reply, process.host, done));
        return reply;
    }

    /** {@code get_completion}. */
    private static void put(Reply reply, HostActor host, WorkCompletion done) {
        reply.and(
                done.wrId(),
                Abi.numberOf(done.status()),
                done.vendorErr(),
                done.qp().address().qpn());
        if (done.status() != WcStatus.SUCCESS) {
            reply.and(JUNK_OPCODE, JUNK_LENGTH, 0, 0, 0, 0, 0);
            return;
        }
        int flags = (done.hasGrh() ? WC_GRH : 0)
                | (done.imm().isPresent() ? WC_WITH_IMM : 0)
                | (done.invalidated().isPresent() ? WC_WITH_INV : 0);
        Optional<QpAddress> source = done.source();
        reply.and(
                opcodeOf(done.opcode()),
                done.byteLen(),
                flags,
                done.imm().orElse(done.invalidated().map(MemoryKey::bits).orElse(0)),
                source.map(QpAddress::qpn).orElse(0),
                source.map(sender -> host.provider.addresses().lidOf(sender.host()))
                        .orElse(0),
                host.transport() != Transport.ROCE || !done.hasGrh()
                        ? 0
                        : done.hasIpv4Header() ? UDP_OVER_IPV4 : UDP_OVER_IPV6);
    }

    private static int opcodeOf(WcOpcode opcode) {
        return switch (opcode) {
            case SEND, RDMA_WRITE, RDMA_READ, COMP_SWAP, FETCH_ADD, BIND_MW, LOCAL_INV -> Abi.numberOf(opcode);
            case RECV -> WC_RECV;
            case RECV_RDMA_WITH_IMM -> WC_RECV + 1;
        };
    }
}
