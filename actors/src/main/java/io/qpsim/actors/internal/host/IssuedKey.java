package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.actors.internal.runtime.Run;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.WorkRequest;
import org.jspecify.annotations.Nullable;

/**
 * A key that knows its simulation. Equal seeds give equal keys, so one that strayed in from another simulation could
 * otherwise work by accident.
 */
final class IssuedKey extends MemoryKey {
    /** Of a region that has a name. */
    final @Nullable RegionUsers users;

    private final Run run;

    private IssuedKey(int bits, Run run, @Nullable RegionUsers users) {
        super(bits);
        this.run = run;
        this.users = users;
    }

    static RemoteAddress issue(RemoteAddress address, HostActor host, @Nullable RegionUsers users) {
        return new RemoteAddress(
                address.address(),
                new IssuedKey(address.rkey().bits(), host.site().run(), users));
    }

    static void requireNoStray(WorkRequest request, HostActor host) {
        for (int i = 0; i < request.sges().size(); i++) {
            requireNoStray(request.sges().get(i).lkey(), host);
        }
        if (request instanceof SendRequest send && send.operation() instanceof Operation.OnMemory access) {
            requireNoStray(access.remote().rkey(), host);
        }
    }

    static void requireNoStray(MemoryKey key, HostActor host) {
        Checks.require(
                !(key instanceof IssuedKey issued) || issued.run == host.site().run(),
                Errno.EINVAL,
                "the region or window belongs to another simulation");
    }
}
