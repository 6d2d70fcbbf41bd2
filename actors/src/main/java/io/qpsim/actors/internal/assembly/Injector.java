package io.qpsim.actors.internal.assembly;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.Provider;
import io.qpsim.actors.internal.host.HostActor;
import io.qpsim.actors.internal.host.NodeActor;
import io.qpsim.actors.internal.live.Live;
import io.qpsim.actors.internal.runtime.Run;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.actors.internal.runtime.VirtualClock.OfOutage;
import io.qpsim.codes.CplStatus;
import io.qpsim.codes.Transport;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.streams.internal.network.FaultTable;
import io.qpsim.streams.internal.network.Network;
import io.qpsim.streams.internal.tcp.TcpStack;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.CplMessage;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.Trigger;
import io.qpsim.wire.WireEvent;
import java.util.Map;
import java.util.stream.Stream;

/** Checks a fault against the hosts, arms it, and carries out those that no packet triggers. */
public record Injector(Run run, Transport transport, Map<String, NodeActor<?>> nodes) {
    public Fault.Armed inject(Fault fault) {
        require(!(fault instanceof Fault.Reset) || transport == Transport.IWARP, "only iWARP has TCP resets");
        if (run.isLive() && transport == Transport.IWARP) {
            Live.checkOnIwarp(fault);
        }
        FaultTable.triggerOf(fault).map(Trigger::pattern).ifPresent(this::checkHosts);
        if (fault instanceof Fault.Outage outage) {
            Site site = node(outage.host()).site();
            FaultTable.Entry entry = run.faults().arm(fault);
            Runnable begin = () -> begin(outage, site, entry);
            if (outage.at().toNanos() <= run.clock().now()) {
                begin.run();
            } else {
                run.clock()
                        .timer(begin, (OfOutage) () -> "the " + nameOf(outage) + " of " + outage.host())
                        .startAt(outage.at().toNanos());
            }
            return entry;
        }
        if (fault instanceof Fault.AdapterEvent event) {
            HostActor host = host(event.host());
            require(
                    host.profile().adapterEvents().contains(event.event()),
                    host.name() + " has no adapter event " + event.event());
            Fault.Armed entry = run.faults().arm(fault);
            if (event.trigger().isEmpty()) {
                host.provider.onEventArmed();
            }
            return entry;
        }
        if (fault instanceof Fault.CplError error) {
            host(error.host());
            require(
                    CplMessage.faultable().contains(error.message())
                            && !error.status().equals(CplStatus.NONE),
                    "give an error status, for one of " + CplMessage.faultable());
        }
        return run.faults().arm(fault);
    }

    private void begin(Fault.Outage outage, Site site, FaultTable.Entry entry) {
        boolean crash = outage instanceof Fault.Crash;
        entry.fire();
        run.trace().record(EventId.NONE, site.origin(), new WireEvent.Injected(nameOf(outage)));
        site.port().beginOutage();
        if (crash && !site.hasCrashed()) {
            site.crash();
            if (transport == Transport.IWARP) {
                run.spawn(new Rebooted(new Site(run, site.port())));
            } else {
                site.port().receiveWith((frame, cause) -> {});
            }
        }
        outage.duration()
                .ifPresent(duration -> run.clock()
                        .timer(
                                () -> {
                                    run.trace()
                                            .record(
                                                    EventId.NONE,
                                                    site.origin(),
                                                    new WireEvent.Injected(
                                                            crash ? "end of the crash" : "link up again"));
                                    site.port().endOutage();
                                },
                                (OfOutage) () -> "the end of the " + nameOf(outage) + " of " + outage.host())
                        .startAt(run.clock().now() + duration.toNanos()));
    }

    private static String nameOf(Fault.Outage outage) {
        return outage instanceof Fault.Crash ? "crash" : "link down";
    }

    /** A live peer goes by its address. */
    private void checkHosts(PacketPattern pattern) {
        Stream.concat(pattern.senders().stream(), pattern.receivers().stream())
                .filter(name -> !name.equals(Network.FORGER)
                        && !(run.isLive() && Ipv4Address.parse(name).isPresent()))
                .forEach(this::node);
    }

    private NodeActor<?> node(String name) {
        if (!nodes.containsKey(name)) {
            throw new IllegalArgumentException("there is no host " + name
                    + (nodes.isEmpty() ? "; add it before its fault" : Vocabulary.hint(name, nodes.keySet())));
        }
        return requireNonNull(nodes.get(name));
    }

    private HostActor host(String name) {
        require(node(name) instanceof HostActor, name + " is raw, and has no adapter");
        require(
                ((HostActor) node(name)).provider.has(Provider.Feature.CPL),
                "only iWARP has adapter events and CPL messages");
        return (HostActor) node(name);
    }

    private static void require(boolean holds, String why) {
        if (!holds) {
            throw new IllegalArgumentException(why);
        }
    }

    /** What is left of a host after a crash: a TCP that knows no connection, and so resets each. */
    private static final class Rebooted extends SimActor<Bytes> {
        private final TcpStack tcp;

        Rebooted(Site site) {
            super(site);
            tcp = new TcpStack(site.port(), this, site.dice("ISNs after a crash"), TcpStack.Syn::refuse);
            site.port().receiveWith(self());
        }

        @Override
        protected void handle(Bytes frame) {
            tcp.receive(frame);
        }
    }
}
