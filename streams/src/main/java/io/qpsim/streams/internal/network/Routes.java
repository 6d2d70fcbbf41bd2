package io.qpsim.streams.internal.network;

import static java.util.Objects.requireNonNull;

import io.qpsim.config.Topology;
import io.qpsim.streams.internal.model.Dice;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses each frame's next port: by a fixed route, or among the shortest paths by a hash of its flow (ECMP). */
final class Routes {
    private record Destination(String at, String to) {}

    private final List<Switch> switches;
    private final List<Link> uplinks;
    private final long salt;
    private final Map<Destination, String> fixed = new HashMap<>();
    /** For each switch that frames have been for, the ports of every switch that lead nearer to it. */
    private final Map<Switch, List<List<SwitchPort>>> nearer = new HashMap<>();

    /** {@code uplinks} are the hosts', in their order. */
    Routes(List<Switch> switches, List<Link> uplinks, List<Topology.Route> routes, long seed) {
        this.switches = switches;
        this.uplinks = uplinks;
        salt = new Dice(seed, "ECMP").next();
        routes.forEach(route -> fixed.put(new Destination(route.at(), route.to()), route.via()));
    }

    /** Routes follow the links at once. */
    void onLinksChanged() {
        nearer.clear();
    }

    /** Null if no path is left. */
    @Nullable
    SwitchPort next(Switch at, Transit frame) {
        Link uplink = uplinks.get(frame.receiver.index());
        Switch last = requireNonNull(uplink.to.node());
        if (at == last) {
            return uplink.reverse().port;
        }
        SwitchPort chosen = fixed.isEmpty() ? null : byFixedRoute(at, uplink);
        if (chosen != null) {
            return chosen;
        }
        List<SwitchPort> equal = nearer.computeIfAbsent(last, this::towards).get(at.index);
        if (equal.size() <= 1) {
            return equal.isEmpty() ? null : equal.get(0);
        }
        long addresses = (long) frame.sender.address().bits() << 32
                | Integer.toUnsignedLong(frame.receiver.address().bits());
        return equal.get(Math.floorMod(
                Dice.mix(Dice.mix(Dice.mix(salt + at.index) ^ addresses) ^ frame.flow), equal.size()));
    }

    private @Nullable SwitchPort byFixedRoute(Switch at, Link uplink) {
        String via = fixed.getOrDefault(
                new Destination(at.name, uplink.from.name()), fixed.get(new Destination(at.name, uplink.to.name())));
        return at.ports.stream()
                .filter(port -> port.link.to.name().equals(via) && port.link.isUp())
                .findFirst()
                .orElse(null);
    }

    private List<List<SwitchPort>> towards(Switch last) {
        List<List<SwitchPort>> ports = new ArrayList<>();
        switches.forEach(each -> ports.add(new ArrayList<>(0)));
        int[] hops = new int[switches.size()];
        hops[last.index] = 1;
        ArrayDeque<Switch> reached = new ArrayDeque<>(List.of(last));
        while (!reached.isEmpty()) {
            Switch near = reached.remove();
            for (SwitchPort port : near.ports) {
                Switch far = port.link.to.node();
                if (far == null || !port.link.isUp()) {
                    continue;
                }
                if (hops[far.index] == 0) {
                    hops[far.index] = hops[near.index] + 1;
                    reached.add(far);
                }
                if (hops[far.index] == hops[near.index] + 1) {
                    ports.get(far.index).add(requireNonNull(port.link.reverse().port));
                }
            }
        }
        return ports;
    }
}
