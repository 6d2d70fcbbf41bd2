package io.qpsim.actors.internal.live;

import io.qpsim.actors.internal.runtime.RealTime;
import io.qpsim.actors.internal.runtime.Run;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.codes.Transport;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.model.WentLive;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.Op;
import io.qpsim.wire.PacketPattern;
import java.util.List;

/** What a live run can do, and how its host is joined to the real world. */
public final class Live {
    public static final Ipv4Address LOOPBACK = new Ipv4Address(0x7F000001);

    private Live() {}

    /**
     * Attaches the run's one host, with a gateway in the place of its peers.
     *
     * @throws VerbsException if its address or its UDP port cannot be had
     */
    public static Site attach(Run run, Transport transport, String name, Ipv4Address address) {
        if (Ipv4Address.parse(name).isPresent()) {
            throw new IllegalArgumentException("in a live run addresses name peers, so the host needs another name");
        }
        Sockets.requireOwn(address);
        RealTime realTime = run.realTime().orElseThrow();
        Site site = run.attach(name, address);
        if (transport == Transport.IWARP) {
            DeviceProfile.Tcp tcp = ((DeviceProfile) Settings.defaults().defaultProfile()).tcp();
            run.openTo(new TcpGateway(site, realTime, tcp));
        } else {
            // The gateway stands for the peers, so it must outlive a crash of the host.
            run.openTo(new UdpGateway(new Site(run, site.port()), realTime));
        }
        // Observers that are added until then still hear it.
        WentLive news = new WentLive(
                realTime.epochNanos(), transport == Transport.IWARP ? TcpGateway.MADE_UP : UdpGateway.MADE_UP);
        run.control().beforeRunning(() -> run.trace().record(EventId.NONE, site.origin(), news));
        return site;
    }

    /** Refuses a fault that would act on what the kernel owns. */
    public static void checkOnIwarp(Fault fault) {
        if (fault instanceof Fault.Drop || fault instanceof Fault.Duplicate || fault instanceof Fault.Outage) {
            throw new IllegalArgumentException("on live iWARP the kernel owns TCP, so the fault "
                    + fault.getClass().getSimpleName() + " cannot act; use Delay, Corrupt, Rewrite or Reset");
        }
        if (fault instanceof Fault.OnLink onLink) {
            PacketPattern pattern = onLink.trigger().pattern();
            for (Op op : List.of(Op.SYN, Op.SYN_ACK, Op.TCP_ACK)) {
                if (pattern.ops().contains(op)) {
                    throw new IllegalArgumentException(
                            "on live iWARP the kernel owns TCP, so no pattern can match " + op);
                }
            }
        }
    }
}
