package io.qpsim.scenarios.internal.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What is kept of a run or a capture.
 *
 * @param total how many rows there were, kept or not
 */
public record Ladder(List<Lane> lanes, List<Row> rows, long total) {
    public static final Ladder EMPTY = new Ladder(List.of(), List.of(), 0);

    private static final int MOST_OUTCOMES = 5;

    /** The note is a host's profile, or empty. */
    public record Lane(String name, String note) {}

    /** Adds the lanes that only the rows name. */
    static Ladder of(List<Lane> known, List<Row> rows, long total) {
        Map<String, Lane> lanes = new LinkedHashMap<>();
        known.forEach(lane -> lanes.put(lane.name(), lane));
        rows.stream()
                .flatMap(row -> row.to() == null ? Stream.of(row.lane()) : Stream.of(row.lane(), row.to()))
                .filter(name -> !name.isEmpty())
                .forEach(name -> lanes.putIfAbsent(name, new Lane(name, "")));
        return new Ladder(new ArrayList<>(lanes.values()), rows, total);
    }

    /** How a host showed its trouble: the first few different errors that its peer and its application could see. */
    public List<String> outcomes(Lane lane) {
        return rows.stream()
                .filter(row -> row.tone() == Row.Tone.ERROR
                        && row.layer() != Row.Layer.FAULTS
                        && row.lane().equals(lane.name()))
                .map(row -> row.to() == null
                        ? row.title().replaceAll("^completion | wr_id -?\\d+", "")
                        : "sent " + row.title())
                .distinct()
                .limit(MOST_OUTCOMES)
                .toList();
    }
}
