package io.qpsim.actors.internal.runtime;

import io.qpsim.streams.internal.model.Dice;
import io.qpsim.streams.internal.network.Network;
import io.qpsim.trace.Origin;

/** What the actors of one host share: its place in a run. */
public final class Site {
    private final Run run;
    private final Network.Port port;
    private final int reboots;
    private final WorkTally work;
    private volatile boolean crashed;

    public Site(Run run, Network.Port port) {
        this(run, port, 0, new WorkTally());
    }

    private Site(Run run, Network.Port port, int reboots, WorkTally work) {
        this.work = work;
        this.run = run;
        this.port = port;
        this.reboots = reboots;
    }

    /** The same place after a crash, with other random choices. */
    public Site rebooted() {
        return new Site(run, port, reboots + 1, work);
    }

    public WorkTally work() {
        return work;
    }

    public Run run() {
        return run;
    }

    public Network.Port port() {
        return port;
    }

    public Origin origin() {
        return port.origin();
    }

    /** A stream of random choices that is this host's own. */
    public Dice dice(String purpose) {
        return new Dice(
                run.seed(), purpose + " of " + origin().host() + (reboots == 0 ? "" : " after reboot " + reboots));
    }

    public boolean hasCrashed() {
        return crashed;
    }

    /** From now on the host's actors ignore everything. */
    public void crash() {
        crashed = true;
        run.unchecked().add(origin().host());
    }
}
