package io.qpsim.actors.internal.ib.device;

import io.qpsim.actors.internal.adapter.ProviderAddress;
import io.qpsim.actors.internal.adapter.Terminator;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.codes.Transport;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.config.internal.NakRule;
import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.HostEvent;
import io.qpsim.wire.AddressVector;
import io.qpsim.wire.Ipv4Address;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The parts of one InfiniBand or RoCE host that its actors all know. */
public final class Hca {
    public final Site site;
    public final DeviceProfile profile;
    public final IbPort port;
    private final Recipient<IbPortStages.Input> pipeline;
    public final ProviderAddress<Terminator.Raise<NakRule>, IbFrame.Unsound> terminator = new ProviderAddress<>();
    /** By number. */
    public final Map<Integer, Recipient<IbQpSignal>> qps = new ConcurrentHashMap<>();

    public final Groups groups;

    /** {@code management} gets each sound packet that names none of the QPs. */
    public Hca(Site site, DeviceProfile profile, Transport transport, Recipient<IbPort.Incoming> management) {
        this.site = site;
        this.profile = profile;
        port = new IbPort(site.port(), transport == Transport.IB);
        groups = new Groups(port.addresses());
        pipeline = site.run().pipe(new IbPortStages(this, management));
        site.port().receiveTrainsWith(train -> pipeline.tell(new IbPortStages.Arrived(train), EventId.NONE));
    }

    public HostEvent.Stalled unreachable(Ipv4Address host, @Nullable AddressVector path) {
        return new HostEvent.Stalled(port.addresses().whyUnreachable(host, path), List.of());
    }

    public void send(List<IbPort.Outgoing> train) {
        pipeline.tell(new IbPortStages.Packets(train), EventId.NONE);
    }
}
