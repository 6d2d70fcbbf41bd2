package io.qpsim.scenarios.internal.report;

import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.trace.Event;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Draws a run's ladder as text, a line for each event as it happens. */
public final class TextLadder implements Consumer<Event> {
    private static final int LANE = 10;
    private static final String TIME = "%14s  ";

    private final EventItem.Maker items;
    private final Set<Row.Layer> layers;
    private final Consumer<String> lines;
    private final List<String> lanes = new ArrayList<>();
    private int lanesNamed;

    /** The lines hold users' text as it is. */
    public TextLadder(Scenario scenario, Collection<Row.Layer> layers, Consumer<String> lines) {
        this.layers = Set.copyOf(layers);
        items = new EventItem.Maker(scenario.transport());
        this.lines = lines;
        scenario.hosts().forEach(host -> lanes.add(host.name()));
    }

    @Override
    public void accept(Event event) {
        Row row = items.next(event).toRow(null);
        if (!layers.contains(row.layer())) {
            return;
        }
        int from = columnOf(row.lane());
        int to = row.to() == null ? from : columnOf(row.to());
        if (lanesNamed < lanes.size()) {
            nameLanes();
        }
        char[] rung = ("|" + " ".repeat(LANE - 1))
                .repeat(lanes.size())
                .stripTrailing()
                .toCharArray();
        if (from != to) {
            Arrays.fill(rung, Math.min(from, to) + 1, Math.max(from, to), '-');
            rung[to + (from < to ? -1 : 1)] = from < to ? '>' : '<';
        }
        rung[from] = switch (row.tone()) {
            case PLAIN -> 'o';
            case WARNING -> '?';
            case ERROR -> 'X';
        };
        lines.accept(TIME.formatted(row.when()) + new String(rung) + "  #" + row.id()
                + (row.cause() == 0 ? "" : " <#" + row.cause()) + " "
                + (event.origin().qp() == null ? "" : event.origin().qp() + ": ") + directionOf(event.detail())
                + row.title()
                + (row.detail().isEmpty() ? "" : " " + row.detail()));
    }

    /** A CPL message stays on its host, so the ladder has no arrow for it. */
    private static String directionOf(Event.Detail detail) {
        if (detail instanceof Cpl.ToAdapter) {
            return "driver -> adapter ";
        }
        return detail instanceof Cpl.ToHost ? "adapter -> driver " : "";
    }

    /** The link and a live run's peers get their lanes when they first appear. */
    private int columnOf(String lane) {
        if (!lanes.contains(lane)) {
            lanes.add(lane);
        }
        return LANE * lanes.indexOf(lane);
    }

    /** A name that is wider than its lane gets the rest of the line. */
    private void nameLanes() {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < lanes.size(); i++) {
            if (line.length() >= i * LANE && i > 0) {
                lines.accept(TIME.formatted("") + line);
                line.setLength(0);
            }
            line.append(" ".repeat(i * LANE - line.length())).append(lanes.get(i));
        }
        lines.accept(TIME.formatted("") + line);
        lanesNamed = lanes.size();
    }
}
