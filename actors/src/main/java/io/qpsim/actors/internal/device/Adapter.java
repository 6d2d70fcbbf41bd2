package io.qpsim.actors.internal.device;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.cpl.Cpl;
import io.qpsim.actors.internal.host.Upcall;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.actors.internal.terminate.Terminator;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.model.Turn;
import io.qpsim.streams.internal.port.FramingPipeline;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of one host that its actors all know. */
public final class Adapter {
    public final Site site;
    public final DeviceProfile profile;
    public final Address<Upcall> host;
    public final Address<Device.Message> device = new Address<>();
    public final Address<TidTable.Message> tids = new Address<>();
    public final Address<Terminator.Message> terminator = new Address<>();
    public final L2tTable l2t;
    private volatile @Nullable FramingPipeline<RdmaStream> pipeline;

    public Adapter(Site site, DeviceProfile profile, Address<Upcall> host) {
        this.site = site;
        this.profile = profile;
        this.host = host;
        l2t = new L2tTable(profile.tids().l2tEntries());
    }

    /** The device starts it, before there can be a connection. */
    public FramingPipeline<RdmaStream> pipeline() {
        return requireNonNull(pipeline);
    }

    void start(FramingPipeline<RdmaStream> started) {
        pipeline = started;
    }

    /** Whether the chip frees a hwtid by itself, with no TID_RELEASE. */
    public boolean isT3a() {
        return profile.cm().chip() == DeviceProfile.Chip.T3A;
    }

    /** Records a CPL message and sends it to the device. */
    public void send(Turn from, Origin origin, Cpl.ToAdapter cpl) {
        device.tell(new Device.Command(cpl), from.emit(origin, cpl));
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
