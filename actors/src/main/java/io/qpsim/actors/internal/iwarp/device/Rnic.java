package io.qpsim.actors.internal.iwarp.device;

import io.qpsim.actors.internal.adapter.ProviderAddress;
import io.qpsim.actors.internal.adapter.QpCommand;
import io.qpsim.actors.internal.adapter.Terminator;
import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.actors.internal.iwarp.rdmap.Verdict;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.streams.internal.model.Turn;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The parts of one host that its actors all know. */
public final class Rnic {
    public final Site site;
    public final DeviceProfile profile;
    public final Recipient<PortInput> port;
    public final Address<TidTable.Message> tids = new Address<>();
    public final ProviderAddress<Terminator.Raise<Verdict>, TerminateDriver.Signal> terminator =
            new ProviderAddress<>();
    /** By number. */
    public final Map<Integer, ProviderAddress<QpCommand, QpSignal>> qps = new ConcurrentHashMap<>();

    public final L2tTable l2t;

    public Rnic(Site site, DeviceProfile profile) {
        this.site = site;
        this.profile = profile;
        l2t = new L2tTable(profile.tids().l2tEntries());
        port = site.run().pipe(new PortStages(this));
        site.port().receiveTrainsWith(train -> port.tell(new PortInput.Arrived(train), EventId.NONE));
    }

    /** Whether the chip frees a hwtid by itself, with no TID_RELEASE. */
    public boolean isT3a() {
        return profile.cm().chip() == DeviceProfile.Chip.T3A;
    }

    /** Records a CPL message and sends it to the device. */
    public void send(Turn from, Origin origin, Cpl.ToAdapter cpl) {
        port.tell(new PortInput.Command(cpl), from.emit(origin, cpl));
    }

    public HostEvent.Faulted exhausted(String what, String key, int limit) {
        return new HostEvent.Faulted(
                "the adapter has no " + what + " left (tids." + key + " is " + limit + " in the profile "
                        + profile.name() + ")",
                List.of());
    }

    public HostEvent.Faulted noNextHopEntry() {
        return exhausted(
                "next-hop entry for another peer", "l2t_entries", profile.tids().l2tEntries());
    }
}
