package io.qpsim.scenarios.internal.format;

import io.qpsim.config.LinkSettings;
import io.qpsim.config.SettingException;
import io.qpsim.config.Topology;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads {@code network.topology}. */
final class TopologyReader {
    private static final Key<Long> LEAVES = Values.number(1, 512).required("leaves", "How many switches take hosts.");
    private static final Key<Long> SPINES = Values.number(1, 256).required("spines", "How many join them.");
    private static final Key<String> LEAF_SPINE =
            Key.of("leaf_spine", "Each of leaf-0 and up is joined to each of spine-0 and up.", Form.of(LEAVES, SPINES));
    private static final Key<Long> K = Values.number(2, 32).required("k", "The ports of a switch, an even number.");
    private static final Key<String> FAT_TREE = Key.of(
            "fat_tree",
            "Three tiers: leaf-0, spine-0 and core-0 and up.",
            Form.of(K).withShorthand(K));
    private static final Key<String> SINGLE_SWITCH = Key.of("single_switch", "One switch, named switch.", Form.of());
    private static final Key<String> SWITCHES =
            Values.NAME.key("switches", "The names of your own switches.").list();

    private static final Key<String> BETWEEN = Values.NAME
            .required("between", "Two switches, or a host and its switch.")
            .list();
    private static final Form LINK = Form.of(BETWEEN).and(LinkReader.FORM.keys());
    private static final Key<String> LINKS = Key.of(
            "links",
            "Each is [a, b], or has that as between. One that the shape has already takes the new settings.",
            new Shape.ListOf(new Shape.Either(LINK, BETWEEN.shape())));

    private static final Key<String> AT = Values.NAME.required("at", "The switch that follows it.");
    private static final Key<String> TO = Values.NAME.required("to", "A host, or a switch for all its hosts.");
    private static final Key<String> VIA = Values.NAME.required("via", "The next switch.");
    private static final Form ROUTE = Form.of(AT, TO, VIA);
    private static final Key<String> ROUTES =
            Key.of("routes", "Exceptions from the shortest paths.", new Shape.ListOf(ROUTE));

    private static final Form FORM = Form.of(SINGLE_SWITCH, LEAF_SPINE, FAT_TREE, SWITCHES, LINKS, ROUTES);

    static final Key<String> TOPOLOGY = Key.of(
            "topology",
            "The switches and their links (single_switch).",
            new Shape.Either(new Shape.Words(SINGLE_SWITCH.name()), FORM));

    private TopologyReader() {}

    static Topology read(Keys network, LinkSettings link) {
        if (!network.has(TOPOLOGY)) {
            return Topology.SINGLE_SWITCH;
        }
        Keys keys = keysOf(network);
        try {
            Topology shape = shapeOf(keys);
            List<Topology.Link> links = new ArrayList<>(shape.links());
            for (Keys each : links(keys)) {
                Topology.Link given = link(each, shape, link);
                shape.links().stream()
                        .filter(old -> old.joins(given.one(), given.other()))
                        .forEach(links::remove);
                links.add(given);
            }
            List<Topology.Route> routes = routes(keys).stream()
                    .map(route -> new Topology.Route(route.get(AT), route.get(TO), route.get(VIA)))
                    .toList();
            return new Topology(shape.switches(), shape.leaves(), links, routes);
        } catch (SettingException refused) {
            throw network.error(TOPOLOGY, String.valueOf(refused.getMessage()));
        }
    }

    /** Once the hosts are known. */
    static void checkNames(Keys network) {
        if (network.has(TOPOLOGY)) {
            Keys keys = keysOf(network);
            links(keys).forEach(link -> link.each(BETWEEN.map(keys.symbols::hostOrSwitch)));
            routes(keys).forEach(route -> route.get(TO, keys.symbols::hostOrSwitch));
        }
    }

    /** A word stands for its key with nothing under it. */
    private static Keys keysOf(Keys network) {
        Yaml node = network.node(TOPOLOGY);
        if (node instanceof Yaml.Text word && !node.isNothing()) {
            node = new Yaml.Mapping(word.place(), List.of(new Yaml.Entry(word, new Yaml.Text(word.place(), "", true))));
        }
        return new Keys(node, network.scope, TOPOLOGY.name(), FORM);
    }

    private static Topology shapeOf(Keys keys) {
        keys.atMostOne(SINGLE_SWITCH, LEAF_SPINE, FAT_TREE, SWITCHES);
        if (keys.has(LEAF_SPINE)) {
            Keys sizes = keys.under(LEAF_SPINE);
            return Topology.leafSpine(
                    sizes.get(LEAVES).intValue(), sizes.get(SPINES).intValue());
        }
        if (keys.has(FAT_TREE)) {
            return Topology.fatTree(keys.under(FAT_TREE).get(K).intValue());
        }
        return keys.has(SWITCHES)
                ? new Topology(keys.each(SWITCHES), keys.each(SWITCHES), List.of(), List.of())
                : Topology.SINGLE_SWITCH;
    }

    private static List<Keys> links(Keys keys) {
        return keys.items(LINKS).stream()
                .map(item -> new Keys(item.orUnder(BETWEEN.name()), keys.scope, "a link", LINK))
                .toList();
    }

    private static List<Keys> routes(Keys keys) {
        return keys.items(ROUTES).stream()
                .map(item -> new Keys(item, keys.scope, "a route", ROUTE))
                .toList();
    }

    private static Topology.Link link(Keys keys, Topology shape, LinkSettings defaults) {
        List<String> ends = keys.each(BETWEEN);
        if (ends.size() != 2) {
            throw keys.error("a link has two ends; write it like [a, b], or {between: [a, b], rate: 25Gbit}");
        }
        boolean hasSettings = LinkReader.FORM.keys().stream().anyMatch(keys::has);
        if (hasSettings && !shape.switches().containsAll(ends)) {
            throw keys.error("one end of this link is no switch; give a host's settings under its own key link");
        }
        return new Topology.Link(ends.get(0), ends.get(1), Optional.of(LinkReader.read(keys, defaults)));
    }
}
