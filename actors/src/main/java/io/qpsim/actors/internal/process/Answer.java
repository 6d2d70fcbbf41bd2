package io.qpsim.actors.internal.process;

import io.qpsim.actors.internal.host.HostActor;
import io.qpsim.actors.internal.host.PendingCall;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.Call;
import java.util.Optional;

/** The reply to a request, which may have to wait for the adapter. */
interface Answer {
    Optional<Reply> poll();

    static Answer when(Call call) {
        return () -> call.result().map(errno -> Reply.of().failed(errno, ""));
    }

    /** Succeeds once every message that is in flight has been handled, at the same virtual time. */
    static Answer afterTheAdapter(HostActor host) {
        PendingCall call = new PendingCall(host);
        host.timer(() -> {
                    call.complete(Errno.SUCCESS);
                    host.readyLater();
                })
                .startAt(host.now());
        return when(call);
    }
}
