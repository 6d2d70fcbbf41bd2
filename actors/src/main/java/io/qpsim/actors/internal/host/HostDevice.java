package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.Provider;
import io.qpsim.codes.Transport;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.tcp.TcpSegment;
import io.qpsim.verbs.DeviceAttributes;
import io.qpsim.verbs.PortAttributes;
import io.qpsim.wire.Gid;
import java.util.List;

/** What a query of a host's adapter or port gives. */
record HostDevice(HostActor host) implements DeviceAttributes, PortAttributes {
    @Override
    public String name() {
        return host.profile().verbs().name();
    }

    @Override
    public long guid() {
        return host.provider.addresses().guidOf(host.address());
    }

    @Override
    public int vendorId() {
        return host.profile().verbs().vendorId();
    }

    @Override
    public int vendorPartId() {
        return host.profile().verbs().vendorPartId();
    }

    @Override
    public int maxQueueDepth() {
        return host.profile().limits().queueDepth();
    }

    @Override
    public int maxCqDepth() {
        return host.profile().limits().cqDepth();
    }

    @Override
    public int maxSges() {
        return host.profile().limits().sge();
    }

    @Override
    public int maxInline() {
        return host.profile().limits().inline();
    }

    @Override
    public int maxIrd() {
        return host.profile().limits().ird();
    }

    @Override
    public int maxOrd() {
        return host.profile().limits().ord();
    }

    @Override
    public boolean hasAtomics() {
        return !isIwarp() || host.profile().rdmap().extensions();
    }

    @Override
    public boolean hasXrc() {
        return host.provider.has(Provider.Feature.XRC);
    }

    @Override
    public boolean isActive() {
        return host.site().port().isUp();
    }

    @Override
    public int lid() {
        return host.provider.addresses().lidOf(host.address());
    }

    /** An iWARP port's GID is its MAC, and then zeros. */
    @Override
    public List<Gid> gids() {
        return isIwarp()
                ? List.of(new Gid(TcpSegment.macOf(host.address()) << 16, 0))
                : host.provider.addresses().gidsOf(host.address());
    }

    @Override
    public List<Integer> pkeys() {
        return isIwarp() ? List.of() : List.of(IbPacket.DEFAULT_P_KEY);
    }

    @Override
    public int activeMtu() {
        return Math.max(256, Math.min(4096, Integer.highestOneBit(host.pathMtu())));
    }

    @Override
    public long bitsPerSecond() {
        return host.site().run().options().link().bitsPerSecond();
    }

    private boolean isIwarp() {
        return host.transport() == Transport.IWARP;
    }
}
