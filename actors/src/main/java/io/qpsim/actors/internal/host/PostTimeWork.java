package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.Checks;
import io.qpsim.actors.internal.adapter.WorkOpcode;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import org.jspecify.annotations.Nullable;

/** The parts of a request that are carried out when it is posted, and not when its turn comes. */
final class PostTimeWork {
    private PostTimeWork() {}

    static Bytes copyInline(HostActor host, SendRequest request) {
        Checks.require(
                WorkOpcode.of(request).buffer == WorkOpcode.Buffer.READ,
                Errno.EINVAL,
                "only a Send or a Write can be inline");
        Checks.requireWithin(request.length(), 0, host.profile().limits().inline(), "the size of inline data");
        return host.memory.copyInline(request.sges());
    }

    /** Binds or invalidates. Returns why that is refused, which the completion reports; or null. */
    static @Nullable String carryOut(QpHandle qp, Operation local) {
        if (qp.currentState() == QpState.ERR || qp.currentState() == QpState.SQE) {
            // The request will be flushed, and so must have no effect.
            return "the QP is in " + qp.currentState();
        }
        try {
            if (local instanceof Operation.BindWindow bind) {
                WindowHandle window = qp.sibling(bind.window(), WindowHandle.class);
                Checks.require(window.pd == qp.pd, Errno.EINVAL, "the window is in another protection domain");
                if (bind.toThisQp()) {
                    window.bind(bind.range(), bind.access(), qp);
                } else {
                    window.bind(bind.range(), bind.access());
                }
            } else {
                qp.host.memory.invalidateThrough(
                        qp.accessor(), ((Operation.LocalInvalidate) local).key().bits());
            }
            return null;
        } catch (VerbsException refused) {
            return refused.getMessage();
        }
    }
}
