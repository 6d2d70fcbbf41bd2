package io.qpsim.actors.internal.process;

import static io.qpsim.actors.internal.process.Operations.destroying;
import static io.qpsim.actors.internal.process.Operations.named;
import static io.qpsim.actors.internal.process.Operations.plain;

import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.SharedReceiveQueue;
import io.qpsim.verbs.XrcDomain;
import java.util.Map;

/** Shared receive queues and XRC domains. */
final class SrqCalls {
    static final ObjectTable.Type<Srq> SRQ = new ObjectTable.Type<>(ObjectTable.Kind.SRQ, Srq.class);
    static final ObjectTable.Type<XrcDomain> XRCD = new ObjectTable.Type<>(ObjectTable.Kind.XRCD, XrcDomain.class);

    record Srq(SharedReceiveQueue verbs, int maxSges) {}

    private SrqCalls() {}

    static Map<String, Operations.Handler> all() {
        return Map.ofEntries(
                named("create_srq", SrqCalls::create),
                plain("modify_srq", SrqCalls::modify),
                named("query_srq", SrqCalls::query),
                destroying("destroy_srq", SRQ),
                plain("open_xrcd", SrqCalls::openDomain),
                destroying("close_xrcd", XRCD));
    }

    private static Reply create(ProgramProcess process, Request request) {
        ObjectTable objects = process.objects;
        long address = request.word();
        MemoryCalls.Pd pd = objects.get(request.word(), MemoryCalls.PD);
        int depth = request.number();
        int sges = request.number();
        Checks.requireWithin(sges, 0, process.host.device().maxSges(), "max_sge");
        SharedReceiveQueue srq = request.flag()
                ? pd.verbs()
                        .createXrcSrq(
                                depth,
                                objects.get(request.word(), XRCD),
                                objects.get(request.word(), CqCalls.CQ).verbs())
                : pd.verbs().createSrq(depth);
        process.contextOf.put(srq, pd.context());
        objects.put(address, SRQ, new Srq(srq, Math.max(1, sges)), srq, () -> {
            srq.destroy();
            DeviceCalls.forget(process, srq);
        });
        return Reply.of(srq.number());
    }

    private static void modify(ProgramProcess process, Request request) {
        SharedReceiveQueue srq = process.objects.get(request.word(), SRQ).verbs;
        boolean resizes = request.flag();
        int depth = request.number();
        if (resizes) {
            srq.resize(depth);
        }
        if (request.flag()) {
            srq.armLimit(request.number());
        }
    }

    private static Reply query(ProgramProcess process, Request request) {
        SharedReceiveQueue srq = process.objects.get(request.word(), SRQ).verbs;
        return Reply.of(srq.depth(), srq.limit());
    }

    /** A domain is known by its file's inode; one without a file is the caller's alone. */
    private static void openDomain(ProgramProcess process, Request request) {
        long address = request.word();
        process.objects.get(request.word(), DeviceCalls.CONTEXT);
        long device = request.word();
        long inode = request.word();
        boolean creates = request.flag();
        String file = inode == 0 ? "of " + process.virtualPid + " at " + address : "inode " + inode + " of " + device;
        Checks.require(
                creates || process.host.hasXrcDomain(file),
                inode == 0 ? Errno.EINVAL : Errno.EAGAIN,
                "the file has no domain, and O_CREAT is not given");
        XrcDomain domain = process.host.openXrcDomain(file, request.flag());
        process.objects.put(address, XRCD, domain, domain, domain::close);
    }
}
