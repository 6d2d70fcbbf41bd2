package io.qpsim.actors.internal.assembly;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.Provider;
import io.qpsim.actors.internal.host.HostActor;
import io.qpsim.actors.internal.host.NodeActor;
import io.qpsim.actors.internal.live.Live;
import io.qpsim.actors.internal.runtime.Run;
import io.qpsim.actors.internal.runtime.VirtualClock.OfOutage;
import io.qpsim.codes.CplStatus;
import io.qpsim.codes.Transport;
import io.qpsim.config.NetworkSettings;
import io.qpsim.config.Topology;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.streams.internal.network.FaultTable;
import io.qpsim.streams.internal.network.Network;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.CplMessage;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.Trigger;
import io.qpsim.wire.WireEvent;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Checks a fault against the hosts, arms it, and carries out those that no packet triggers.
 *
 * @param reboot puts a new host in the place of one that has crashed
 */
public record Injector(
        Run run,
        Transport transport,
        Map<String, NodeActor<?>> nodes,
        Consumer<NodeActor<?>> onCrash,
        Consumer<NodeActor<?>> reboot) {
    public Fault.Armed inject(Fault fault) {
        require(!(fault instanceof Fault.Reset) || transport == Transport.IWARP, "only iWARP has TCP resets");
        if (run.isLive() && transport == Transport.IWARP) {
            Live.checkOnIwarp(fault);
        }
        FaultTable.triggerOf(fault).map(Trigger::pattern).ifPresent(this::checkHosts);
        if (fault instanceof Fault.Outage outage) {
            node(outage.host());
            return at(outage.at(), fault, "the " + nameOf(outage) + " of " + outage.host(), () -> begin(outage));
        }
        if (fault instanceof Fault.SwitchDown down) {
            return inject(down);
        }
        if (fault instanceof Fault.PauseStorm storm) {
            return inject(storm);
        }
        if (fault instanceof Fault.Device device) {
            require(node(device.host()) instanceof HostActor, device.host() + " is raw, and has no adapter");
            return at(device.at(), fault, "the " + device.kind() + " of " + device.host(), () -> {
                HostActor host = (HostActor) node(device.host());
                host.onDeviceFault(device.kind(), record(host, device.kind().toString()));
            });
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

    private Fault.Armed inject(Fault.SwitchDown down) {
        require(run.hasSwitch(down.name()), "the network has no switch " + down.name());
        Topology topology = run.options().network().orElseThrow().topology();
        down.neighbour()
                .ifPresent(other -> require(
                        run.hasSwitch(other) && topology.joins(down.name(), other),
                        "no link joins the switches " + down.name() + " and " + other));
        return during(
                down,
                down.at(),
                down.duration(),
                down.name(),
                "link down of " + down.describe(),
                (on, cause) -> run.network().setDown(down.name(), down.neighbour(), on));
    }

    private Fault.Armed inject(Fault.PauseStorm storm) {
        require(
                transport != Transport.IB
                        && run.options().network().flatMap(NetworkSettings::pfc).isPresent(),
                "only an Ethernet network with PFC has pauses");
        return during(
                storm,
                storm.at(),
                storm.duration(),
                storm.host(),
                "pause storm",
                node(storm.host()).site().port()::setPauseStorm);
    }

    /** Switches something on at a time, and off again after its duration. */
    private Fault.Armed during(
            Fault fault,
            Duration time,
            Optional<Duration> duration,
            String where,
            String what,
            BiConsumer<Boolean, EventId> set) {
        Consumer<Boolean> change = on -> set.accept(
                on,
                run.trace()
                        .record(
                                EventId.NONE,
                                Origin.of(where),
                                new WireEvent.Injected(on ? what : "end of the " + what)));
        return at(time, fault, "the " + what, () -> {
            change.accept(true);
            duration.ifPresent(length -> run.clock()
                    .timer(() -> change.accept(false), (OfOutage) () -> "the end of the " + what)
                    .startAt(run.clock().now() + length.toNanos()));
        });
    }

    private Fault.Armed at(Duration time, Fault fault, String purpose, Runnable action) {
        FaultTable.Entry entry = run.faults().arm(fault);
        Runnable fire = () -> {
            entry.fire();
            action.run();
        };
        if (time.toNanos() <= run.clock().now()) {
            fire.run();
        } else {
            run.clock().timer(fire, (OfOutage) () -> purpose).startAt(time.toNanos());
        }
        return entry;
    }

    private void begin(Fault.Outage outage) {
        NodeActor<?> node = node(outage.host());
        EventId cause = record(node, nameOf(outage));
        if (outage instanceof Fault.Crash) {
            node.site().crash();
            onCrash.accept(node);
        }
        setPort(node, false, cause);
        outage.duration()
                .ifPresent(duration -> run.clock()
                        .timer(() -> end(outage), (OfOutage)
                                () -> "the end of the " + nameOf(outage) + " of " + outage.host())
                        .startAt(run.clock().now() + duration.toNanos()));
    }

    /** Outages may overlap. A host that has crashed comes back when the last is over. */
    private void end(Fault.Outage outage) {
        NodeActor<?> node = node(outage.host());
        if (node instanceof HostActor host && host.hasCrashed()) {
            host.releasePort();
        }
        setPort(node, true, record(node, outage instanceof Fault.Crash ? "end of the crash" : "link up again"));
        if (node.hasCrashed() && node.site().port().isUp()) {
            reboot.accept(node);
        }
    }

    private static void setPort(NodeActor<?> node, boolean up, EventId cause) {
        Network.Port port = node.site().port();
        boolean wasUp = port.isUp();
        if (up) {
            port.endOutage();
        } else {
            port.beginOutage();
        }
        if (port.isUp() != wasUp && node instanceof HostActor host) {
            host.onPortChange(up, cause);
        }
    }

    private EventId record(NodeActor<?> node, String what) {
        return run.trace().record(EventId.NONE, node.site().origin(), new WireEvent.Injected(what));
    }

    private static String nameOf(Fault.Outage outage) {
        return outage instanceof Fault.Crash ? "crash" : "link down";
    }

    /** A live peer goes by its address. */
    private void checkHosts(PacketPattern pattern) {
        Stream.concat(pattern.senders().stream(), pattern.receivers().stream())
                .filter(name -> !name.equals(Network.FORGER)
                        && !run.hasSwitch(name)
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
}
