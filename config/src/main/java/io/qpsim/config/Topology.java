package io.qpsim.config;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The switches of a network, and the links between them.
 *
 * @param leaves the switches to which hosts are dealt, in their order and in equal blocks, unless a link names them
 * @param routes exceptions from the shortest paths
 */
public record Topology(List<String> switches, List<String> leaves, List<Link> links, List<Route> routes) {
    /** The most switches that one may have. */
    public static final int MOST_SWITCHES = 2048;

    /** One switch, named {@code switch}. */
    public static final Topology SINGLE_SWITCH =
            new Topology(List.of("switch"), List.of("switch"), List.of(), List.of());

    /**
     * Joins two switches, or a host and its switch.
     *
     * @param settings empty for the run's default. A host's link always has the host's settings
     */
    public record Link(String one, String other, Optional<LinkSettings> settings) {
        /** One with the default settings. */
        public Link(String one, String other) {
            this(one, other, Optional.empty());
        }

        /** Whether it joins these two, in either order. */
        public boolean joins(String first, String second) {
            return (one.equals(first) && other.equals(second)) || (one.equals(second) && other.equals(first));
        }
    }

    /** While their link is up, a switch sends what is for a host, or for a switch's hosts, to this neighbour. */
    public record Route(String at, String to, String via) {}

    /** Refuses names that repeat, and links and routes that join nothing. */
    public Topology {
        switches = List.copyOf(switches);
        leaves = List.copyOf(leaves);
        links = List.copyOf(links);
        routes = List.copyOf(routes);
        Set<String> known = Set.copyOf(switches);
        require(known.size() == switches.size(), "two switches have one name");
        require(known.size() <= MOST_SWITCHES, "a network has at most " + MOST_SWITCHES + " switches");
        require(!leaves.isEmpty() && known.containsAll(leaves), "name at least one switch that takes hosts");
        Set<List<String>> joined = new HashSet<>();
        Set<String> hosts = new HashSet<>();
        for (Link link : links) {
            String name = "the link of " + link.one + " and " + link.other;
            require(known.contains(link.one) || known.contains(link.other), name + " needs a switch at one end");
            require(
                    joined.add(List.of(link.one, link.other)) && joined.add(List.of(link.other, link.one)),
                    name + " is given twice, or leads back to its switch");
            for (String end : List.of(link.one, link.other)) {
                require(known.contains(end) || hosts.add(end), end + " is no switch, and a host has one link");
            }
        }
        for (Route route : routes) {
            require(
                    known.containsAll(List.of(route.at, route.via)) && joined.contains(List.of(route.at, route.via)),
                    "a route leads from " + route.at + " to " + route.via + ", but no link joins two such switches");
        }
    }

    /** Joins each of {@code leaf-0} and up to each of {@code spine-0} and up. */
    public static Topology leafSpine(int leaves, int spines) {
        require(
                leaves >= 1 && spines >= 1 && leaves <= 512 && spines <= 256,
                "give 1 to 512 leaves, and 1 to 256 spines");
        List<String> lower = named("leaf", leaves);
        List<String> upper = named("spine", spines);
        List<Link> links = lower.stream()
                .flatMap(leaf -> upper.stream().map(spine -> new Link(leaf, spine)))
                .toList();
        return new Topology(Stream.concat(lower.stream(), upper.stream()).toList(), lower, links, List.of());
    }

    /** Switches of k ports, for k³/4 hosts: {@code leaf-0}, {@code spine-0} and {@code core-0} and up. */
    public static Topology fatTree(int k) {
        require(k >= 2 && k <= 32 && k % 2 == 0, "a fat tree's k is an even number from 2 to 32");
        int half = k / 2;
        List<String> leaves = named("leaf", k * half);
        List<String> spines = named("spine", k * half);
        List<String> cores = named("core", half * half);
        List<Link> links = new ArrayList<>();
        for (int lower = 0; lower < k * half; lower++) {
            for (int up = 0; up < half; up++) {
                links.add(new Link(leaves.get(lower), spines.get(lower / half * half + up)));
                links.add(new Link(spines.get(lower), cores.get(lower % half * half + up)));
            }
        }
        return new Topology(
                Stream.of(leaves, spines, cores).flatMap(List::stream).toList(), leaves, links, List.of());
    }

    /** Whether a link joins these two, in either order. */
    public boolean joins(String one, String other) {
        return links.stream().anyMatch(link -> link.joins(one, other));
    }

    /** The switch to which a host is dealt, by its place from 0 among all that no link names. */
    public String leafOf(long host, long hosts) {
        return leaves.get((int) (host * leaves.size() / hosts));
    }

    private static List<String> named(String tier, int count) {
        return IntStream.range(0, count).mapToObj(number -> tier + "-" + number).toList();
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new SettingException(problem);
        }
    }
}
