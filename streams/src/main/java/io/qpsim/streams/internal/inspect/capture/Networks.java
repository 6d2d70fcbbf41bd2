package io.qpsim.streams.internal.inspect.capture;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Puts addresses in their networks, because two tenants may use the same. A label, key, session or VLAN may differ by
 * direction, so a way joins the opposite one if just one of those is unanswered.
 */
public final class Networks {
    private static final int MOST_WAYS = 1 << 15;

    /** Each frame looks one up, and a record's own methods are slow until the JIT compiler has got to them. */
    private record Way(List<Tunnel> tunnels, Address from, Address to) {
        Way reversed() {
            return new Way(tunnels, /* from= */ to, /* to= */ from);
        }

        Way inOverlaysOnly() {
            return new Way(
                    tunnels.stream().filter(tunnel -> tunnel.kind().isOverlay()).toList(), from, to);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Way that
                    && from.equals(that.from)
                    && to.equals(that.to)
                    && tunnels.equals(that.tunnels);
        }

        @Override
        public int hashCode() {
            return 65599 * from.hashCode() + to.hashCode() + (tunnels.isEmpty() ? 0 : tunnels.hashCode());
        }
    }

    private final Map<Way, String> networks = new LinkedHashMap<>(16, 0.75f, true);
    /** The network of the one way between two addresses that has no opposite. Empty if there are several. */
    private final Map<Way, Optional<String>> unanswered = new LinkedHashMap<>();

    public Carried.Addressed place(Carried.Addressed carried) {
        List<Tunnel> tunnels = carried.tunnels();
        Way way = new Way(
                tunnels.isEmpty()
                        ? tunnels
                        : tunnels.stream().map(Tunnel::identity).toList(),
                carried.source(),
                carried.destination());
        String network = networks.get(way);
        if (network == null) {
            network = networkOfNew(way);
            networks.put(way, network);
            forgetOldest(networks);
            forgetOldest(unanswered);
        }
        return network.isEmpty() ? carried : carried.between(way.from.in(network), way.to.in(network));
    }

    private String networkOfNew(Way way) {
        Way opposite = way.reversed().inOverlaysOnly();
        Optional<String> joined = Optional.ofNullable(networks.get(way.reversed()))
                .or(() -> unanswered.getOrDefault(opposite, Optional.empty()));
        if (joined.isPresent()) {
            unanswered.remove(opposite, joined);
            return joined.get();
        }
        int last = way.tunnels.size() - 1;
        String name = IntStream.rangeClosed(0, last)
                .mapToObj(i -> way.tunnels.get(last - i).toString())
                .collect(Collectors.joining(" in "));
        unanswered.merge(way.inOverlaysOnly(), Optional.of(name), (first, second) -> Optional.empty());
        return name;
    }

    private static void forgetOldest(Map<Way, ?> ways) {
        if (ways.size() > MOST_WAYS) {
            ways.remove(ways.keySet().iterator().next());
        }
    }
}
