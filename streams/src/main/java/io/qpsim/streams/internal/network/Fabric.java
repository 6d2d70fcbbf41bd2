package io.qpsim.streams.internal.network;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.qpsim.codes.Transport;
import io.qpsim.config.NetworkSettings;
import io.qpsim.config.Topology;
import io.qpsim.streams.internal.codec.tcp.TcpSegment;
import io.qpsim.streams.internal.model.Clock;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.streams.internal.model.NetworkTrouble;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.wire.PortStatistics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The switches and links of a network that the user has described. */
final class Fabric implements Switching {
    /** Locally administered, and apart from the hosts'. */
    private static final long FIRST_SWITCH_MAC = 0x0201_0000_0000L;

    final Clock clock;
    final long seed;
    final NetworkSettings settings;
    final NetworkSettings.@Nullable Ecn ecn;
    final Departures departures;
    final Routes routes;
    private final boolean hasCredits;
    private final Map<String, Switch> switches = new LinkedHashMap<>();
    private final Map<String, Switch> placed = new HashMap<>();
    /** Hosts are dealt when the first frame leaves, for only then is their number known. */
    private final List<Attachment> undealt = new ArrayList<>();

    private final List<Link> uplinks = new ArrayList<>();
    long entered;
    long delivered;
    long dropped;

    Fabric(Network.Plan plan, NetworkSettings settings, Clock clock, Departures departures) {
        this.clock = clock;
        this.settings = settings;
        this.departures = departures;
        seed = plan.seed();
        hasCredits = plan.transport() == Transport.IB;
        ecn = hasCredits ? null : settings.ecn().orElse(null);
        Topology topology = settings.topology();
        topology.switches().forEach(name -> switches.put(name, new Switch(this, name, switches.size())));
        for (Topology.Link link : topology.links()) {
            Switch one = switches.get(link.one());
            Switch other = switches.get(link.other());
            if (one != null && other != null) {
                Link.join(this, endOf(one), endOf(other), link.settings().orElse(plan.link()));
            } else {
                placed.put(one == null ? link.one() : link.other(), requireNonNullElse(one, other));
            }
        }
        routes = new Routes(List.copyOf(switches.values()), uplinks, topology.routes(), seed);
    }

    @Override
    public void attach(Attachment host) {
        undealt.add(host);
    }

    @Override
    public void carry(Transit frame, boolean isCopy) {
        Link uplink = uplinkOf(frame.sender);
        entered++;
        uplink.isDisturbed |= isCopy;
        uplink.transmit(frame);
    }

    @Override
    public List<PortStatistics> statistics() {
        return ports().map(SwitchPort::statistics).toList();
    }

    Link uplinkOf(Attachment host) {
        if (!undealt.isEmpty()) {
            deal();
        }
        return uplinks.get(host.index());
    }

    /** Takes down, or brings up, the links of a switch: all of them, or the one to a neighbour. */
    void setDown(String name, Optional<String> neighbour, boolean down) {
        deal();
        List<Link> links = requireNonNull(switches.get(name)).ports.stream()
                .map(port -> port.link)
                .filter(link -> neighbour.map(link.to.name()::equals).orElse(true))
                .toList();
        routes.onLinksChanged();
        for (Link link : links) {
            link.reverse().setDown(down);
            link.setDown(down);
        }
    }

    void checkThatNoFrameHasVanished() {
        long inside = ports().mapToLong(
                        port -> port.waiting().count() + port.link.reverse().framesOnTheWire())
                .sum();
        if (entered != delivered + dropped + inside) {
            report(
                    EventId.NONE,
                    Network.FORGER,
                    NetworkTrouble.Kind.VANISHED,
                    "of %d frames, %d were delivered, %d dropped and %d are still on their way"
                            .formatted(entered, delivered, dropped, inside));
        }
    }

    FlowControl flowControlOf(Link link) {
        Switch receiver = link.to.node();
        // An adapter takes all that it is sent, so nothing is ever counted against this buffer.
        SharedBuffer buffer = receiver == null ? new SharedBuffer(settings.bufferBytes()) : receiver.buffer;
        if (hasCredits && receiver != null) {
            return new LinkCredits(clock, link, buffer);
        }
        return settings.pfc()
                .filter(pfc -> !hasCredits)
                .<FlowControl>map(pfc -> new PriorityFlowControl(clock, link, pfc, buffer))
                .orElseGet(() -> new FlowControl.None(buffer, new Dice(seed, "phase of " + link.from.name())));
    }

    void report(EventId cause, String where, NetworkTrouble.Kind kind, String story) {
        departures.recorder().record(cause, Origin.of(where), new NetworkTrouble(kind, story));
    }

    private Stream<SwitchPort> ports() {
        return switches.values().stream().flatMap(each -> each.ports.stream());
    }

    /** In equal blocks. Hosts that come later go round the leaves. */
    private void deal() {
        List<String> leaves = settings.topology().leaves();
        boolean isFirstDeal = uplinks.isEmpty();
        long free = undealt.stream()
                .filter(host -> !placed.containsKey(host.origin().host()))
                .count();
        long dealt = 0;
        for (Attachment host : undealt) {
            Switch leaf = placed.get(host.origin().host());
            if (leaf == null) {
                leaf = requireNonNull(switches.get(
                        isFirstDeal
                                ? settings.topology().leafOf(dealt++, free)
                                : leaves.get(host.index() % leaves.size())));
            }
            Link.End end = new Link.End(host.origin().host(), TcpSegment.macOf(host.address()), null, host);
            uplinks.add(Link.join(this, end, endOf(leaf), host.link()));
        }
        undealt.clear();
    }

    private static Link.End endOf(Switch node) {
        return new Link.End(node.name, FIRST_SWITCH_MAC | (long) node.index << 20 | node.ports.size(), node, null);
    }
}
